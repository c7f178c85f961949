cimport cython

from tablejob.core.cells cimport Cells
from tablejob.core.grid cimport Grid
from tablejob.core.style cimport StyleBits

cdef StyleBits Style
cdef Py_ssize_t _MOST_LABELS


@cython.final
cdef class Declared:
    cdef Grid _grid
    cdef Cells _cells
    cdef dict _column_heads, _row_heads
    cdef list _links

    @cython.locals(row=Py_ssize_t, are_heads=bint)
    cpdef list corrected(self, list roles)
    cpdef Py_ssize_t header_columns(self, list roles) except? -1

    @cython.locals(row=Py_ssize_t)
    cpdef list links(self, list roles, Py_ssize_t header_columns)
    cdef bint _is_head(self, Py_ssize_t row, list cols) except -1
    cdef list _starts(self, Py_ssize_t row)
    cdef int _read_scopes(self) except -1

    @cython.locals(row=Py_ssize_t, col=Py_ssize_t, top=Py_ssize_t, left=Py_ssize_t)
    cdef int _read_headers(self) except -1
