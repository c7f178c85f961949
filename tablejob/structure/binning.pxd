cimport cython

from tablejob.structure.feature_space cimport Chain, Family, FeatureSpace

cdef Py_ssize_t BIN_SIZES


@cython.final
cdef class Binned:
    cdef Family _bins, _shares

    cpdef int add(self, Chain chain, int[::1] masks, Py_ssize_t first, Py_ssize_t cells) except -1


@cython.locals(is_most=bint)
cpdef Py_ssize_t logarithmic_bin(Py_ssize_t count, Py_ssize_t cells) except? -1
cpdef Py_ssize_t share(double count, double whole) except? -1
cpdef Py_ssize_t bit_length(Py_ssize_t number) except? -1
