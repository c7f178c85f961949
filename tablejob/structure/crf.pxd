cimport cython

from tablejob.core.buffers cimport new_ints, new_longs
from tablejob.structure.feature_space cimport Chain, FeatureSpace


@cython.final
cdef class Crf:
    cdef readonly object content
    cdef list _labels
    cdef Py_ssize_t _count
    cdef int[::1] _weights, _transitions

    cpdef list predict(self, Chain chain, str blank=*)
    cdef Py_ssize_t _weigh(self, Chain chain, Py_ssize_t item, Py_ssize_t label) except? -1
