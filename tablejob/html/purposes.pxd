cimport cython

from tablejob.core.buffers cimport hashed
from tablejob.core.style cimport StyleBits
from tablejob.core.vocabulary cimport Vocabulary
from tablejob.html.attributes cimport Attributes, lowered
from tablejob.html.elements cimport AttributeNumbers, TagNumbers, by_tag
from tablejob.html.styles cimport Styling

cdef StyleBits Style
cdef AttributeNumbers Attribute
cdef TagNumbers Tag
cdef int[::1] _BY_TAG
cdef Vocabulary _BY_NAME
cdef Py_ssize_t _A, _Z, _ZERO, _ONE, _THREE, _NINE, _PLUS, _MINUS


@cython.final
cdef class PurposeBits:
    cdef readonly Py_ssize_t HEADING, CAPTION, BOLD, BIG, SMALL, ITALIC, CENTRED, LINK, CONTROL
    cdef readonly Py_ssize_t MENU, ITEM, QUOTED, CELL, HIDDEN, CALLED_TITLE, CALLED_AID, UNDER_TITLE


cpdef Py_ssize_t purpose_of(Py_ssize_t tag, Attributes attributes, Styling styling) except? -1
cdef Py_ssize_t _styled(Py_ssize_t style) except? -1


@cython.locals(is_of_word=bint)
cdef Py_ssize_t _named(Attributes attributes, Py_ssize_t number) except? -1
cdef Py_ssize_t _font_size(Attributes attributes, Py_ssize_t number) except? -1
