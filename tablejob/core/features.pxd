cimport cython

from tablejob.core.buffers cimport new_floats


@cython.final
cdef class Features:
    cdef readonly double[::1] values
    cdef readonly list names

    cpdef int put(self, str name, double value) except -1
    cpdef double get(self, str name) except? -1
    cpdef dict to_dict(self)
