cimport cython

from tablejob.core.buffers cimport Ints, new_ints
from tablejob.core.cells cimport Cells


@cython.final
cdef class Grid:
    cdef readonly Cells cells
    cdef readonly Py_ssize_t n_rows, n_cols
    cdef readonly int[::1] slots
    cdef readonly Ints spans

    cpdef Py_ssize_t at(self, Py_ssize_t row, Py_ssize_t col) except? -1
    cpdef int put(self, Py_ssize_t cell, Py_ssize_t row, Py_ssize_t col) except -1
    cpdef int spread(
        self, Py_ssize_t cell, Py_ssize_t row, Py_ssize_t col, Py_ssize_t rows, Py_ssize_t cols
    ) except -1
    cpdef int merge(
        self, Py_ssize_t row, Py_ssize_t col, Py_ssize_t rows, Py_ssize_t cols
    ) except -1
    cpdef Grid copy(self)

    @cython.locals(top=Py_ssize_t, bottom=Py_ssize_t)
    cpdef Grid only(self, list rows)
    cpdef bint is_blank(self, Py_ssize_t row) except -1
    cpdef bint starts_at(self, Py_ssize_t row, Py_ssize_t col) except -1
    cpdef list row_texts(self, Py_ssize_t row)
    cpdef list texts(self)
    cpdef list span_list(self)
    cpdef Py_ssize_t text_bytes(self) except? -1
    cdef int _add_span(
        self, Py_ssize_t row, Py_ssize_t col, Py_ssize_t rows, Py_ssize_t cols
    ) except -1


@cython.locals(row=Py_ssize_t, col=Py_ssize_t, rows=Py_ssize_t, cols=Py_ssize_t)
cpdef Grid grid_of(texts, spans=*)
cpdef int check_slots(Py_ssize_t slots, Py_ssize_t max_slots) except -1
cpdef int check_text(Grid grid, Py_ssize_t max_bytes) except -1
