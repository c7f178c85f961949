cimport cython


@cython.final
cdef class MarkBits:
    cdef readonly Py_ssize_t PRESENT, TEXT, NUMBER, YEAR, DATE, CODE, FILLER, FRACTIONAL, CAPITALS
    cdef readonly Py_ssize_t SENTENCE, KEYED, NUMBERED, FOOTNOTE, BRACKETED, FROM_LEFT, FROM_ABOVE
    cdef readonly Py_ssize_t COMMENT
