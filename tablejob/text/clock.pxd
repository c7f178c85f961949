cimport cython

from tablejob.core.buffers cimport Buffer
from tablejob.text.scanner cimport Scanner
from tablejob.text.traits cimport CharacterBits

cdef CharacterBits Character
cdef Py_ssize_t _COLON, _POINT, _COMMA, _MINUS, _T, _Z, _M, _P, _MICRO_DIGITS, _NONE


@cython.final
cdef class ClockReader:
    cdef Scanner _scanner
    cdef Py_ssize_t _hour, _minute, _second, _fraction, _fraction_end, _offset
    cdef bint _has_zone

    @cython.locals(is_time=bint)
    cpdef bint read(self) except -1
    cpdef void write(self, Buffer out, Py_ssize_t date_start)

    @cython.locals(is_zero=bint)
    cdef int _take_fraction(self) except -1

    @cython.locals(is_late=bint)
    cdef void _take_half_of_day(self)

    @cython.locals(is_behind=bint, has_seconds=bint, is_span=bint)
    cdef bint _take_zone(self) except -1
