cimport cython

from tablejob.core.buffers cimport hashed
from tablejob.core.grid cimport Grid
from tablejob.core.vocabulary cimport Vocabulary
from tablejob.html.attributes cimport Attributes, is_space, lowered
from tablejob.html.elements cimport AttributeNumbers, MeaningBits, TagNumbers, by_tag
from tablejob.html.page cimport Page

cdef AttributeNumbers Attribute
cdef MeaningBits Meaning
cdef TagNumbers Tag
cdef Py_ssize_t _CONSENT, _HIDDEN, _MARGIN, _CALLED_MARGIN, _BANNER, _CONTENT, _FIGURE, _PANEL
cdef Py_ssize_t _QUALIFIER, _MOST_ANCESTORS, _SLOTS_FOR_COOKIES, _LONGEST_COOKIE, _ARTICLE, _DIALOG
cdef Py_ssize_t _A, _Z
cdef int[::1] _TAGS
cdef Vocabulary _WORDS, _COOKIES


@cython.final
cdef class Furniture:
    cdef Page _page
    cdef dict _known

    cpdef str boilerplate(self, Py_ssize_t table, Grid grid)
    cpdef bint is_in_margin(self, Py_ssize_t node) except -1
    cpdef bint is_in_figure(self, Py_ssize_t node) except -1

    @cython.locals(place=Py_ssize_t, was_hidden=bint)
    cdef Py_ssize_t _place_of(self, Py_ssize_t node) except? -1

    @cython.locals(said=Py_ssize_t)
    cdef Py_ssize_t _said_of(self, Py_ssize_t node, Py_ssize_t tag) except? -1


cdef bint _is_hidden(Page page, Py_ssize_t tag, Attributes attributes) except -1
cdef Py_ssize_t _meaning_of_names(Attributes attributes) except? -1


@cython.locals(is_letter=bint, is_lower=bint)
cdef Py_ssize_t _meaning_of(Attributes attributes, Py_ssize_t start, Py_ssize_t end) except? -1
cdef bint _names_cookies(Grid grid) except -1
