cimport cython

from tablejob.core.buffers cimport new_ints


@cython.final
cdef class Forest:
    cdef Py_ssize_t _width, _depth
    cdef int[::1] _roots, _children, _feature
    cdef double[::1] _threshold, _value

    @cython.locals(is_above=bint)
    cpdef double total(self, double[::1] values, Py_ssize_t case=*) except? -1


cdef int[::1] _indexes(stored, Py_ssize_t limit)
