cimport cython

from tablejob.html.elements cimport by_tag


@cython.final
cdef class CategoryBits:
    cdef readonly Py_ssize_t SPECIAL, SCOPE, TABLE_SCOPE, BUTTON, LIST, FORMATTING, MARKER, BLOCK
    cdef readonly Py_ssize_t HEADING, IMPLIED_END, VOID, RAW_TEXT, OF_HEAD, UNFORMATTED, TABLE_PART
    cdef readonly Py_ssize_t CELL, ROW_GROUP, LEAVES_FOREIGN, SVG_HOLDS_HTML, MATH_HOLDS_HTML
    cdef readonly Py_ssize_t OWN_RULE, UNMODELLED, HIDDEN, SVG, MATH, HOLDS_HTML
