cimport cython

from tablejob.core.buffers cimport folded, hashed
from tablejob.core.cells cimport Cells
from tablejob.text.characters cimport bits_of, code_at, length_at, plain_code
from tablejob.text.traits cimport CharacterBits

cdef CharacterBits Character
cdef Py_ssize_t _ZERO, _HASH, _POINT, _COMMA, _MINUS, _PLUS, _SPACE, _DIGITS_WITHIN, _PATTERN_WITHIN


@cython.locals(number=Py_ssize_t)
cpdef Py_ssize_t leading_digits(Cells cells, Py_ssize_t cell) except? -1


@cython.locals(is_sign=bint, goes_on=bint, in_figure=bint)
cpdef Py_ssize_t pattern_of(Cells cells, Py_ssize_t cell, Py_ssize_t longest=*) except? -1
cdef bint _is_digit(Py_ssize_t code) except -1
cdef bint _is_digit_at(Cells cells, Py_ssize_t at, Py_ssize_t end) except -1
