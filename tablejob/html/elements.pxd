cimport cython

from tablejob.core.buffers cimport new_ints
from tablejob.core.vocabulary cimport Vocabulary


@cython.final
cdef class TagNumbers:
    cdef readonly Py_ssize_t OTHER, TEXT, COMMENT, ELEMENT, A, BASE, BODY, BR, BUTTON, CAPTION, COL
    cdef readonly Py_ssize_t COLGROUP, DD, DIV, DT, FORM, HEAD, HR, HTML, I, IMG, INPUT, LI, LINK
    cdef readonly Py_ssize_t MATH, META, NOBR, NOSCRIPT, OPTGROUP, OPTION, P, SCRIPT, SELECT, SPAN
    cdef readonly Py_ssize_t STYLE, SVG, TABLE, TBODY, TD, TEMPLATE, TEXTAREA, TFOOT, TH, THEAD
    cdef readonly Py_ssize_t TITLE, TR, ADDRESS, FONT, FRAME, SUB, SUP, TIME, MFRAC, MSUP, MSUBSUP
    cdef readonly Py_ssize_t LISTING, PRE


@cython.final
cdef class RoleBits:
    cdef readonly Py_ssize_t BLOCK, UNSEEN, OPAQUE, BOLD, HEADING, ROW_GROUP, FIELD, STRUCK, READING


@cython.final
cdef class AttributeNumbers:
    cdef readonly Py_ssize_t SIZE, TYPE, ALIGN, CLASS, COLOR, STYLE, BACKGROUND, BGCOLOR, ROLE
    cdef readonly Py_ssize_t SCOPE, ALT, COLSPAN, HEADERS, HIDDEN, HREF, ID, ROWSPAN, NAME, CONTENT
    cdef readonly Py_ssize_t BORDER, CELLPADDING, VALUE, SELECTED, CHECKED, DISABLED, SRC, TITLE
    cdef readonly Py_ssize_t ARIA_LABEL, ARIA_HIDDEN, REL, PROPERTY, ITEMPROP, DATETIME, MEDIA, LANG
    cdef readonly Py_ssize_t XML_LANG


@cython.final
cdef class MeaningBits:
    cdef readonly Py_ssize_t HIDDEN, SHOWN, SPOKEN, FOOTNOTE, FURNITURE


@cython.locals(bit=Py_ssize_t)
cpdef int[::1] by_tag(dict names_by_bit)
