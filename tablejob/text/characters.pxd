cimport cython

from tablejob.core.buffers cimport Buffer, new_ints
from tablejob.text.traits cimport CharacterBits

cdef CharacterBits Character
cdef Py_ssize_t _PLANE
cdef int[::1] _BITS, _PLAIN

cpdef Py_ssize_t code_at(Buffer text, Py_ssize_t at) except? -1
cpdef Py_ssize_t length_at(Buffer text, Py_ssize_t at) except? -1
cpdef Py_ssize_t start_before(Buffer text, Py_ssize_t at) except? -1
cpdef Py_ssize_t bits_of(Py_ssize_t code) except? -1
cpdef Py_ssize_t plain_code(Py_ssize_t code) except? -1
cpdef str plain(str text)
cpdef list codes_of(str characters)


@cython.locals(is_dense=bint)
cdef Py_ssize_t _looked_up(str character) except? -1
cdef str _plain_form(str character)
