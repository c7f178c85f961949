cimport cython

from tablejob.core.buffers cimport Buffer
from tablejob.text.notation cimport NotationBits
from tablejob.text.scanner cimport Scanner
from tablejob.text.traits cimport CharacterBits

cdef Py_ssize_t NUMBER, _EXACT_DIGITS, _ZERO, _ONE, _POINT, _COMMA, _SPACE, _APOSTROPHE
cdef Py_ssize_t _ARABIC_POINT, _NOTHING, _WHOLE, _FRACTION
cdef NotationBits Notation
cdef CharacterBits Character

cpdef int take_run(Scanner scanner) except -1


@cython.locals(notation=Py_ssize_t)
cpdef Py_ssize_t notation_of_run(Scanner scanner, Py_ssize_t start, Py_ssize_t end) except? -1
cpdef int write_run(
    Scanner scanner, Py_ssize_t start, Py_ssize_t end, Py_ssize_t mark, Buffer out
) except -1
cdef bint _is_mark(Py_ssize_t code) except -1


@cython.locals(is_indian=bint, is_grouped=bint)
cdef Py_ssize_t _reading(
    Scanner scanner, Py_ssize_t start, Py_ssize_t end, Py_ssize_t mark
) except? -1
cdef bint _may_be_address(Scanner scanner, Py_ssize_t start, Py_ssize_t end) except -1
