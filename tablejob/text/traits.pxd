cimport cython


@cython.final
cdef class TraitBits:
    cdef readonly Py_ssize_t EMPTY, MARK, NUMBER, YEAR, DATE, QUANTITY, ALPHANUMERIC, WORDS
    cdef readonly Py_ssize_t CAPITALS, LOWER_CASE, LONG, SENTENCE, COLON, TOTAL, LABEL, UNIT, NOTE
    cdef readonly Py_ssize_t WIDE, TALL, FROM_LEFT, FROM_ABOVE, UPPER, DECIMALS, POINTED, ONE_WORD
    cdef readonly Py_ssize_t CLOCK, FULL_STOP, KEYED, NUMBERED, FOOTNOTE, BRACKETED, FILLER, MISSING
    cdef readonly Py_ssize_t YES, NO, LINES, UNCLEAN


@cython.final
cdef class CharacterBits:
    cdef readonly Py_ssize_t KNOWN, LETTER, UPPER, LOWER, DENSE, DIGIT, CURRENCY, INVISIBLE, RAISED
