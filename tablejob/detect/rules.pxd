cimport cython

from tablejob.html.elements cimport TagNumbers, by_tag
from tablejob.html.markup cimport Markup
from tablejob.html.page cimport PageTable

cdef TagNumbers Tag
cdef double _MOST_EMBEDDED_A_CELL
cdef Py_ssize_t _FEWEST_CELLS
cdef int[::1] _EMBEDDED


@cython.locals(heads=Py_ssize_t, empty=Py_ssize_t)
cpdef str broken_rule(PageTable table)
cdef Py_ssize_t _embedded_in(Markup markup, Py_ssize_t cell) except? -1
