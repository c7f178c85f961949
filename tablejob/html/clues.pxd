cimport cython

from tablejob.html.purposes cimport PurposeBits
from tablejob.text.traits cimport TraitBits

cdef PurposeBits Purpose
cdef Py_ssize_t TEXTUAL, _SHORT_LINE, _SHORT_SENTENCE, _EMPHASISED
cdef TraitBits Trait


@cython.final
cdef class ClueBits:
    cdef readonly Py_ssize_t HEADING, TOP_HEADING, FIRST_HEADING, HEADING_OVER_TABLE
    cdef readonly Py_ssize_t HEADING_OVER_HEADING, FAR_HEADING, OUTER_HEADING, WRAPPED_HEADING, LINE
    cdef readonly Py_ssize_t EMPHASISED, BOLD, CAPTION, CALLED_TITLE, UNDER_TITLE, SMALL, ITALIC
    cdef readonly Py_ssize_t CENTRED, LINK, ITEM, QUOTED, CELL, COLON, PROSE, KEYED, BRACKETED
    cdef readonly Py_ssize_t LOWER_CASE, UPPER_CASE, ONE_WORD, FIGURES, LONG, NUMBERED, FIRST, LATE
    cdef readonly Py_ssize_t SIBLING, OUTER, OVER_PROSE, OVER_TABLE, OVER_EMPHASIS, UNDER_HEADING
    cdef readonly Py_ssize_t UNDER_ALIKE, JOINED, JOINED_TWICE, JOINED_TO_HEADING, JOINED_TO_LABEL
    cdef readonly Py_ssize_t JOINED_IN_ELEMENT, JOINS_BRACKETED, JOINS_EMPHASISED, JOINS_CENTRED
    cdef readonly Py_ssize_t JOINS_KEYED


cpdef Py_ssize_t markup_clues(Py_ssize_t purpose) except? -1


@cython.locals(clues=Py_ssize_t, is_sentence=bint)
cpdef Py_ssize_t text_clues(str text, Py_ssize_t traits) except? -1
cpdef Py_ssize_t joining_clues(Py_ssize_t upper, Py_ssize_t lower) except? -1
