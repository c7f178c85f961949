cimport cython

from tablejob.core.vocabulary cimport Vocabulary
from tablejob.text.characters cimport codes_of
from tablejob.text.scanner cimport Scanner
from tablejob.text.traits cimport CharacterBits, TraitBits

cdef CharacterBits Character
cdef TraitBits Trait
cdef Vocabulary _MONTH_STARTS
cdef Py_ssize_t _YEAR, _KOREAN_YEAR, _MONTH, _KOREAN_MONTH, _PERIOD, _PLUS_MINUS, _AT_MOST
cdef Py_ssize_t _AT_LEAST, _TRIANGLE, _FULL_TRIANGLE, _PER_MILLE, _ARABIC_POINT, _LONGEST_UNIT
cdef Py_ssize_t _MOST_AFTER_DATE

cpdef Py_ssize_t sort_of_figures(Scanner scanner) except? -1
cdef bint _is_year(Scanner scanner) except -1
cdef bint _is_numeric_date(Scanner scanner) except -1
cdef bint _is_named_date(Scanner scanner) except -1
cdef bint _take_gap(Scanner scanner) except -1


@cython.locals(is_sign=bint)
cdef bint _take_sign(Scanner scanner) except -1
cdef bint _is_number(Scanner scanner) except -1


@cython.locals(words=Py_ssize_t)
cdef bint _is_quantity(Scanner scanner) except -1
