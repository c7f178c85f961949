cimport cython

from tablejob.core.buffers cimport Buffer
from tablejob.core.vocabulary cimport Vocabulary
from tablejob.text.characters cimport codes_of
from tablejob.text.clock cimport ClockReader
from tablejob.text.notation cimport NotationBits
from tablejob.text.scanner cimport Scanner
from tablejob.text.traits cimport CharacterBits

cdef Py_ssize_t DATE, _YEAR, _KOREAN_YEAR, _MONTH, _KOREAN_MONTH, _DAY, _KOREAN_DAY, _RUSSIAN_YEAR
cdef Py_ssize_t _POLISH_YEAR, _POINT, _COMMA, _DASH, _FIRST_YEAR, _LAST_YEAR, _FIRST_NAMED_YEAR
cdef NotationBits Notation
cdef CharacterBits Character
cdef Vocabulary _MONTHS, _WEEKDAYS, _ORDINAL_ENDINGS


@cython.final
cdef class DateReader:
    cdef Scanner _scanner
    cdef ClockReader _clock
    cdef Py_ssize_t _year, _month, _day

    cpdef Py_ssize_t read(self) except? -1
    cpdef int write(self, bint month_first, Buffer out) except -1
    cdef Py_ssize_t _after_year(self) except? -1
    cdef Py_ssize_t _from_day(self) except? -1
    cdef Py_ssize_t _from_month(self) except? -1
    cdef Py_ssize_t _in_either_order(self) except? -1
    cdef Py_ssize_t _with_year(self) except? -1
    cdef Py_ssize_t _take_part(self, Py_ssize_t mark) except? -1
    cdef int _take_day(self) except -1
    cdef int _take_month(self) except -1
    cdef int _take_gap(self) except -1
    cdef bint _take_word(self, Py_ssize_t code, Py_ssize_t other) except -1
    cdef bint _exists(self, Py_ssize_t month, Py_ssize_t day, Py_ssize_t first_year) except -1
