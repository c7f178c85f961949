cimport cython


@cython.final
cdef class TraitBits:
    cdef readonly Py_ssize_t EMPTY, MARK, NUMBER, YEAR, DATE, QUANTITY, ALPHANUMERIC, WORDS
    cdef readonly Py_ssize_t CAPITALS, LOWER_CASE, LONG, SENTENCE, COLON, TOTAL, LABEL, UNIT, NOTE
    cdef readonly Py_ssize_t WIDE, TALL, FROM_LEFT, FROM_ABOVE, DECIMALS, OPEN_END, UPPER


@cython.final
cdef class CharacterBits:
    cdef readonly Py_ssize_t KNOWN, LETTER, UPPER, LOWER, DENSE, DIGIT, SPACE, CURRENCY, INVISIBLE
