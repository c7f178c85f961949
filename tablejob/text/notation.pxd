cimport cython


@cython.final
cdef class NotationBits:
    cdef readonly Py_ssize_t KNOWN, BLANK, WORDY, STORED, NOTED, TRUE, FALSE, DAY_FIRST, MONTH_FIRST
    cdef readonly Py_ssize_t BY_POINT, BY_COMMA, TWO_WAYS, POINTED, FRACTION, ZERO, HUNDREDS
    cdef readonly Py_ssize_t BRACKETED, PERCENT, MONEY, UNIT, WORD_UNIT, GROUPED_BY_CURRENCY, SPACED
    cdef readonly Py_ssize_t TENTH, CODE, OPENS, CLOSES, MISSING
