cimport cython

from tablejob.html.elements cimport TagNumbers
from tablejob.html.pruning.categories cimport CategoryBits
from tablejob.html.pruning.open_elements cimport OpenElements

cdef TagNumbers Tag
cdef int[::1] CATEGORIES
cdef CategoryBits Category
cdef Py_ssize_t _AROUND_CONTENT

cpdef bint is_between_cells(OpenElements stack) except -1


@cython.locals(levels=Py_ssize_t)
cpdef void start_part(OpenElements stack, Py_ssize_t tag)
cpdef int end_part(OpenElements stack, Py_ssize_t tag) except -1
cdef int _close_cell(OpenElements stack, Py_ssize_t outside) except -1
cdef int _open_at(OpenElements stack, Py_ssize_t place, Py_ssize_t tag) except -1
