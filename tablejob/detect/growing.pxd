cimport cython

from tablejob.detect.completeness cimport TableStart, filled_cells, is_plain, texts_of
from tablejob.html.elements cimport TagNumbers
from tablejob.html.joined cimport move_below
from tablejob.html.markup cimport Markup
from tablejob.html.page cimport PageTable

cdef Py_ssize_t CONTEXT_CHARACTERS, _MOST_STEPS_OUT, _ROWS_READ, _MOST_TABLES_FOR_GAPS
cdef Py_ssize_t _MOST_ROWS_BELOW
cdef TagNumbers Tag


@cython.final
cdef class _Point:
    cdef readonly PageTable table
    cdef readonly list above, below
    cdef readonly bint near_top

    cpdef _Point without(self, Py_ssize_t count)
    cpdef str text_before(self)


@cython.final
cdef class Grower:
    cdef list _tables
    cdef object _refused
    cdef dict _row_numbers

    @cython.locals(place=_Point, has_foot=bint)
    cpdef joined(self, PageTable table)

    @cython.locals(before=PageTable)
    cdef bint _follows_short_table(self, PageTable table) except -1

    @cython.locals(before=PageTable)
    cdef _Point _header_table_before(self, PageTable table)

    @cython.locals(outer=PageTable, near_top=bint, alone=bint, is_last=bint)
    cdef _Point _point_around(self, PageTable table)
    cdef Py_ssize_t _row_number(self, PageTable outer, PageTable inner) except? -1


@cython.locals(row=Py_ssize_t, titled=bint, few=bint)
cdef list _spaced(TableStart body, _Point place)
cdef list _with_text(PageTable table, Py_ssize_t first, Py_ssize_t end)
cdef str _first_text(PageTable table)
cdef Py_ssize_t _tables_in(Markup markup, Py_ssize_t row) except? -1
cdef bint _leads(Markup markup, Py_ssize_t row, str start) except -1


@cython.locals(row=Py_ssize_t)
cdef list _rows_below(TableStart body, _Point place)
