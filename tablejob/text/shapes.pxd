cimport cython

from tablejob.core.buffers cimport folded, hashed
from tablejob.core.cells cimport Cells
from tablejob.text.scanner cimport Scanner
from tablejob.text.traits cimport CharacterBits, TraitBits

cdef CharacterBits Character
cdef TraitBits Trait
cdef Py_ssize_t _CHARACTERS, _LETTER, _DIGIT, _SIGN, _SPACE, _COLON, _LENGTH, _LETTERS, _DIGITS
cdef Py_ssize_t _SIGNS, _COLONS, _END


@cython.locals(tallies=Py_ssize_t)
cpdef Py_ssize_t add_shape(Scanner scanner, Cells cells, Py_ssize_t cell) except? -1
cpdef Py_ssize_t shape_length(Cells cells, Py_ssize_t cell) except? -1
cpdef Py_ssize_t letters_in(Cells cells, Py_ssize_t cell) except? -1
cpdef Py_ssize_t digits_in(Cells cells, Py_ssize_t cell) except? -1
cpdef Py_ssize_t signs_in(Cells cells, Py_ssize_t cell) except? -1
cpdef Py_ssize_t inner_colons_in(Cells cells, Py_ssize_t cell) except? -1
cdef Py_ssize_t _kind(Py_ssize_t code, Py_ssize_t bits) except? -1
cdef Py_ssize_t _tally(
    Cells cells, Py_ssize_t cell, Py_ssize_t lowest_bit, Py_ssize_t end_bit
) except? -1
