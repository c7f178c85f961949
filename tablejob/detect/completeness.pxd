cimport cython

from tablejob.core.buffers cimport Ints
from tablejob.detect.contents cimport is_numeric, text_content
from tablejob.html.elements cimport AttributeNumbers, RoleBits, TagNumbers
from tablejob.html.joined cimport rebuilt_row
from tablejob.html.layout cimport colspan_of
from tablejob.html.markup cimport Markup
from tablejob.html.page cimport Page, PageTable

cdef int[::1] ROLES
cdef AttributeNumbers Attribute
cdef RoleBits Role
cdef TagNumbers Tag
cdef Py_ssize_t _ROWS_READ, _LONGEST_LABEL, _LONGEST_TITLE


@cython.final
cdef class TableStart:
    cdef Page _page
    cdef Markup _markup
    cdef Ints _rows
    cdef Py_ssize_t _width

    cpdef bint has_header(self) except -1
    cpdef Py_ssize_t fitted(self, Py_ssize_t row) except? -1
    cpdef list header_in(self, list rows)

    @cython.locals(cell=Py_ssize_t)
    cpdef list spaced_header(self, Py_ssize_t row, PageTable holder, bint titled)
    cpdef bint could_span(self, Py_ssize_t row) except -1
    cpdef Py_ssize_t across(self, Py_ssize_t row) except? -1
    cdef list _places(self)
    cdef list _as_header(self, Py_ssize_t row)
    cdef bint _are_tiers(self, list rows) except -1

    @cython.locals(has_numbers=bint)
    cdef bint _reads_as_header(self, Py_ssize_t row) except -1
    cdef list _colours(self, Py_ssize_t row)


cpdef list filled_cells(Markup markup, Py_ssize_t row)
cpdef list texts_of(Markup markup, Py_ssize_t row)
cpdef bint is_plain(Markup markup, Py_ssize_t row) except -1
cdef list _cells_of(Markup markup, Py_ssize_t row)
cdef Py_ssize_t _width_of(Markup markup, Py_ssize_t row) except? -1
cdef bint _is_marked(Markup markup, Py_ssize_t row) except -1


@cython.locals(numbers=Py_ssize_t)
cdef Py_ssize_t _numbers_in(Markup markup, Py_ssize_t row) except? -1
cdef list _between_wide_gaps(list words, str html)
