cimport cython

from tablejob.core.buffers cimport hashed
from tablejob.core.vocabulary cimport Vocabulary
from tablejob.text.characters cimport codes_of, plain
from tablejob.text.scanner cimport Scanner
from tablejob.text.traits cimport CharacterBits, TraitBits

cdef CharacterBits Character
cdef TraitBits Trait
cdef Py_ssize_t _YES, _NO, _MISSING, _TOTAL, _LABEL, _ENDING, _NOTE, _LONGEST_MARK, _LONGEST_ENDING
cdef Py_ssize_t _LONGEST_KEY, _DAGGER, _DOUBLE_DAGGER, _REFERENCE, _FULL_STOP, _ELLIPSIS, _PROLONGED
cdef Py_ssize_t _OPEN, _CLOSE, _OPEN_SQUARE, _CLOSE_SQUARE, _COLON, _POINT, _HASH, _STAR, _DASH
cdef Py_ssize_t _SLASH, _X
cdef Vocabulary _WORDS

cpdef Py_ssize_t mark_traits(Scanner scanner) except? -1


@cython.locals(is_label=bint, first=Py_ssize_t)
cpdef Py_ssize_t vocabulary_traits(Scanner scanner) except? -1
cpdef bint is_note(Scanner scanner) except -1


@cython.locals(traits=Py_ssize_t)
cpdef Py_ssize_t outline_traits(Scanner scanner, Py_ssize_t last) except? -1
cdef bint _is_dashes(Scanner scanner) except -1
cdef bint _has_label_ending(Scanner scanner, Py_ssize_t end) except -1
cdef bint _is_numbered(Scanner scanner) except -1
cdef bint _is_footnote(Scanner scanner) except -1
cdef bint _is_filler(Scanner scanner) except -1
