cimport cython

from tablejob.core.buffers cimport Ints
from tablejob.core.grid cimport Grid

cdef Py_ssize_t _NONE


@cython.final
cdef class LogicalColumn:
    cdef readonly Ints cells
    cdef readonly list path
    cdef readonly str section


cpdef list logical_columns(Grid grid, Ints rows, list paths, Py_ssize_t first)


@cython.locals(is_last=bint)
cdef Py_ssize_t _widest_start(Grid grid, Ints rows, Py_ssize_t col, Py_ssize_t kept) except? -1
cdef list _path_over(list paths, Py_ssize_t start, Py_ssize_t col)


@cython.locals(is_repeated=bint, before=LogicalColumn, is_label=bint)
cdef Ints _own_cells(Grid grid, Ints rows, Py_ssize_t col, Py_ssize_t first, list found, list path)


@cython.locals(column=LogicalColumn)
cdef bint _stands_in(list found, Py_ssize_t number, Py_ssize_t cell) except -1
cdef bint _spans_both(Grid grid, Ints rows, Py_ssize_t left, Py_ssize_t right) except -1
cdef bint _is_staggered(LogicalColumn left, LogicalColumn right, bint is_spanned) except -1
cdef LogicalColumn _as_one(LogicalColumn left, LogicalColumn right)
