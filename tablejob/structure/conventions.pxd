cimport cython

cdef Py_ssize_t _OUTLIERS


@cython.final
cdef class Conventions:
    cdef str _language
    cdef Py_ssize_t _usual_mark, _points, _commas, _day_first, _month_first
    cdef readonly bint is_account
    cdef bint _has_hundreds

    cpdef int see_numbers(
        self, Py_ssize_t points, Py_ssize_t commas, bint has_losses, bint has_hundreds
    ) except -1
    cpdef int see_dates(self, Py_ssize_t day_first, Py_ssize_t month_first) except -1

    @cython.locals(is_doubtful=bint)
    cpdef Py_ssize_t decimal_mark(self, Py_ssize_t seen, bint has_hundreds) except? -1
    cpdef Py_ssize_t date_order(self, bint is_pointed) except? -1
    cdef Py_ssize_t _mark_of_language(self) except? -1


cpdef Py_ssize_t regional_mark(str tag) except? -1
cpdef Py_ssize_t prevailing(Py_ssize_t first, Py_ssize_t second) except? -1
