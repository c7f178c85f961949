cimport cython

from tablejob.core.buffers cimport Buffer
from tablejob.structure.columns cimport path_of
from tablejob.text.scanner cimport Scanner
from tablejob.text.traits cimport CharacterBits
from tablejob.text.wording cimport is_note

cdef CharacterBits Character
cdef Py_ssize_t _LONGEST_HEADING, _START

cpdef bint reads_as_note(str text) except -1


@cython.locals(is_heading=bint)
cdef void _fill(outline, texts_of, roles)
cdef Py_ssize_t _next_content(roles, Py_ssize_t row) except? -1
