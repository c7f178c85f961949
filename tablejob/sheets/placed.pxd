cimport cython

from tablejob.core.buffers cimport Ints, folded
from tablejob.core.cells cimport Cells
from tablejob.core.grid cimport Grid, check_slots
from tablejob.core.vocabulary cimport hash_of


@cython.final
cdef class Placed:
    cdef readonly Cells cells
    cdef readonly Ints rows, columns
    cdef readonly list merges
    cdef Py_ssize_t _max_slots, _slots

    cpdef bint holds(self, Py_ssize_t row, Py_ssize_t column) except -1

    @cython.locals(top=Py_ssize_t, left=Py_ssize_t)
    cpdef Grid grid(self, area)

    @cython.locals(start=Py_ssize_t, stop=Py_ssize_t)
    cpdef list merges_in(self, area)
