cimport cython

from tablejob.core.buffers cimport Ints, new_ints
from tablejob.core.grid cimport Grid, check_slots
from tablejob.html.markup cimport Markup

cdef Py_ssize_t _MOST_COLSPAN, _MOST_ROWSPAN


@cython.final
cdef class _Places:
    cdef Markup _markup
    cdef Ints _rows, _above, _spare
    cdef Py_ssize_t _max_slots, _placed
    cdef int[::1] _left, _right, _bottom
    cdef set _started

    cpdef Grid grid(self)
    cdef Py_ssize_t _group_end(self, Py_ssize_t number) except? -1

    @cython.locals(rowspan=Py_ssize_t, col=Py_ssize_t)
    cdef int _place_row(self, Py_ssize_t number, Py_ssize_t group_end) except -1
    cdef int _carry(self, Py_ssize_t position, Py_ssize_t number) except -1

    @cython.locals(col=Py_ssize_t)
    cdef int _drop_unstarted_columns(self) except -1
    cdef Grid _painted(self)


@cython.locals(n_cols=Py_ssize_t)
cpdef Grid lay_out(Markup markup, Ints rows, Py_ssize_t max_slots)
cpdef int check_size(Markup markup, Ints rows, Py_ssize_t max_slots) except -1
cpdef Py_ssize_t colspan_of(Markup markup, Py_ssize_t cell) except? -1
cdef Py_ssize_t _count_cells(Markup markup, Ints rows) except? -1
cdef bint _has_spans(Markup markup, Ints rows) except -1
