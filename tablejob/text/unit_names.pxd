cimport cython

from tablejob.core.vocabulary cimport Vocabulary
from tablejob.text.characters cimport plain
from tablejob.text.notation cimport NotationBits
from tablejob.text.scanner cimport Scanner
from tablejob.text.traits cimport CharacterBits

cdef NotationBits Notation
cdef CharacterBits Character
cdef Py_ssize_t _CURRENCY, _CODE, _COMMAS, _POINTS, _UNIT, _NO_UNIT, _LONGEST_UNIT, _COUNTRY_LETTERS
cdef Py_ssize_t _PERCENT, _POINT, _SLASH, _SPACE
cdef Vocabulary _WORDS

cpdef Py_ssize_t take_sign_of_unit(Scanner scanner) except? -1
cpdef bint is_grouped_by(Scanner scanner, Py_ssize_t start, Py_ssize_t end, bint is_point) except -1


@cython.locals(end=Py_ssize_t, stands_apart=bint)
cpdef Py_ssize_t take_unit(Scanner scanner) except? -1
