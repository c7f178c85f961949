cimport cython

from tablejob.core.buffers cimport Buffer
from tablejob.text.digits cimport notation_of_run, take_run, write_run
from tablejob.text.notation cimport NotationBits
from tablejob.text.scanner cimport Scanner
from tablejob.text.traits cimport CharacterBits
from tablejob.text.unit_names cimport is_grouped_by, take_sign_of_unit, take_unit

cdef Py_ssize_t NUMBER, _PHONE_DIGITS, _LARGEST_EXPONENT, _WRITTEN_OUT, _PLUS, _MINUS, _OPEN, _CLOSE
cdef Py_ssize_t _POINT, _COMMA, _EQUALS, _S, _EURO, _TRIANGLE
cdef NotationBits Notation
cdef CharacterBits Character


@cython.final
cdef class NumberReader:
    cdef Scanner _scanner
    cdef Py_ssize_t _sign, _start, _end, _exponent
    cdef readonly Py_ssize_t unit_start, unit_end

    cpdef Py_ssize_t read(self) except? -1
    cpdef int write(self, Py_ssize_t mark, Buffer out) except -1

    @cython.locals(is_closed=bint, is_long=bint)
    cdef Py_ssize_t _read_around(self, Py_ssize_t notation) except? -1

    @cython.locals(is_point=bint, is_open=Py_ssize_t)
    cdef Py_ssize_t _completed(self, Py_ssize_t notation) except? -1
    cdef bint _is_grouped_by(self, bint is_point) except -1

    @cython.locals(is_word=bint, is_decade=bint)
    cdef bint _is_name(self, Py_ssize_t notation) except -1
    cdef int _take_sign(self) except -1

    @cython.locals(is_small=bint)
    cdef bint _take_ending(self, Py_ssize_t notation) except -1
    cdef bint _take_close(self) except -1
    cdef Py_ssize_t _take_sign_of_unit(self) except? -1
    cdef Py_ssize_t _take_unit(self) except? -1
    cdef Py_ssize_t _mark_unit(self, Py_ssize_t start, Py_ssize_t unit) except? -1


cpdef str plain_decimal(number)
cdef bint _has_only_spaces(Scanner scanner, Py_ssize_t start, Py_ssize_t end) except -1
