cimport cython

from tablejob.core.buffers cimport Buffer, Ints
from tablejob.core.grid cimport Grid
from tablejob.core.texts cimport Texts
from tablejob.html.markup cimport Markup

cdef Py_ssize_t _SLASH, _QUERY, _FRAGMENT, _SEMICOLON, _COLON, _DOT, _SPACE, _OPEN, _CLOSE


@cython.final
cdef class Links:
    cdef readonly Ints rows, cols
    cdef readonly Texts urls

    cpdef int extend(self, Links others) except -1


@cython.final
cdef class Resolver:
    cdef readonly str base
    cdef dict _prefixes

    cpdef Links links_of(self, Markup markup, Ints rows, Grid grid)
    cpdef int write(self, Buffer hrefs, Py_ssize_t start, Py_ssize_t end, Buffer out) except -1
    cdef int _add_urls(self, Markup markup, Py_ssize_t cell, Texts urls) except -1
    cdef bytes _prefix(self, bytes opening)


cpdef str absolute(str base, str href)


@cython.locals(plain=Py_ssize_t, is_rooted=bint)
cdef Py_ssize_t _plain_from(Buffer href, Py_ssize_t start, Py_ssize_t end) except? -1
cdef Py_ssize_t _scheme_length(Buffer href, Py_ssize_t start, Py_ssize_t end) except? -1
cdef Py_ssize_t _host_end(Buffer href, Py_ssize_t start, Py_ssize_t end) except? -1


@cython.locals(opens_segment=bint)
cdef bint _is_plain_path(
    Buffer href, Py_ssize_t start, Py_ssize_t end, bint may_have_colon
) except -1
cdef bint _is_plain_tail(Buffer href, Py_ssize_t start, Py_ssize_t end) except -1
