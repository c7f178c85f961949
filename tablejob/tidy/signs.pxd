cimport cython

from tablejob.core.buffers cimport Ints, new_ints
from tablejob.core.grid cimport Grid
from tablejob.text.cell_values cimport CellValues
from tablejob.text.notation cimport NotationBits
from tablejob.text.traits cimport TraitBits

cdef NotationBits Notation
cdef Py_ssize_t NUMERIC, _SIGN
cdef TraitBits Trait


@cython.final
cdef class SignJoiner:
    cdef Grid _grid
    cdef CellValues _values
    cdef list _paths
    cdef Ints _starts
    cdef int[::1] _has_joined

    @cython.locals(has_joined=bint)
    cpdef bint join(self, Ints rows) except -1

    @cython.locals(follows=bint)
    cdef bint _join_row(self, Py_ssize_t row) except -1
    cdef bint _belongs(
        self, Py_ssize_t row, Py_ssize_t place, Py_ssize_t figure, Py_ssize_t side,
        bint not_currency
    ) except -1

    @cython.locals(is_covered=bint)
    cdef int _join_cells(
        self, Py_ssize_t row, Py_ssize_t first, Py_ssize_t figure, Py_ssize_t last
    ) except -1
    cdef bint _is_figure(self, Py_ssize_t cell) except -1
    cdef Py_ssize_t _signs_of(self, Py_ssize_t row, Py_ssize_t place) except? -1
    cdef str _text_at(self, Py_ssize_t row, Py_ssize_t place)


cpdef bint has_signs(Grid grid, CellValues values, Ints rows) except -1
