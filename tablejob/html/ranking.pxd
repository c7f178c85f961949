cimport cython

from tablejob.core.buffers cimport new_floats
from tablejob.html.candidates cimport Candidates


@cython.final
cdef class Ranking:
    cdef double[::1] _weights

    cpdef Py_ssize_t best(self, Candidates candidates) except? -1
    cdef double _total(self, Py_ssize_t clues) except? -1
