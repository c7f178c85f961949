cimport cython


@cython.final
cdef class StyleBits:
    cdef readonly Py_ssize_t BOLD, ITALIC, UNDERLINED, COLOURED, FILLED, CENTRED, RIGHT_ALIGNED
    cdef readonly Py_ssize_t INDENTED, BORDER_TOP, BORDER_BOTTOM, BORDER_LEFT, BORDER_RIGHT, TH
    cdef readonly Py_ssize_t IN_HEAD, IN_FOOT, LINK, IMAGE, CONTROL, STORED_NUMBER, STORED_DATE
    cdef readonly Py_ssize_t CALLED_HEADER, HEADS_COLUMN, HEADS_ROW, HAS_ROWSPAN, PASSWORD


@cython.final
cdef class StretchKinds:
    cdef readonly Py_ssize_t RAISED, LOWERED, STRUCK, FOOTNOTE, FURNITURE, BUTTON, SPOKEN, LEADING
    cdef readonly Py_ssize_t ANCHOR
