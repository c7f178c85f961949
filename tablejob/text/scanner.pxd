cimport cython

from tablejob.core.buffers cimport Buffer, hashed, new_ints
from tablejob.text.characters cimport bits_of, code_at, length_at, plain_code
from tablejob.text.traits cimport CharacterBits

cdef CharacterBits Character
cdef Py_ssize_t _LONGEST, _LOOK_AHEAD, _ZERO, _SPACE


@cython.final
cdef class Scanner:
    cdef readonly int[::1] codes, bits, offsets
    cdef readonly Py_ssize_t size, at, any_bits, word

    cpdef int load(self, Buffer text, Py_ssize_t start, Py_ssize_t end) except -1
    cpdef int cut(self, Py_ssize_t size) except -1
    cpdef int move_to(self, Py_ssize_t at) except -1
    cpdef bint is_done(self) except -1
    cpdef Py_ssize_t code(self) except? -1
    cpdef bint has(self, Py_ssize_t bits, Py_ssize_t ahead=*) except -1

    @cython.locals(is_next=bint)
    cpdef bint take(self, Py_ssize_t code) except -1
    cpdef bint take_any(self, const unsigned char *codes) except -1
    cpdef bint take_word(self, const unsigned char *word) except -1
    cpdef bint take_if(self, Py_ssize_t bits) except -1
    cpdef bint take_space(self) except -1
    cpdef Py_ssize_t take_digits(self, Py_ssize_t least, Py_ssize_t most) except? -1
    cpdef Py_ssize_t take_letters(self) except? -1
    cpdef Py_ssize_t hash(self, Py_ssize_t start, Py_ssize_t end) except? -1
    cpdef Py_ssize_t find(self, Py_ssize_t code, Py_ssize_t start, Py_ssize_t end) except? -1
