cimport cython

from tablejob.core.buffers cimport folded, hashed, new_ints, new_longs


@cython.final
cdef class Vocabulary:
    cdef Py_ssize_t _mask
    cdef long long[::1] _hashes
    cdef int[::1] _numbers

    cpdef Py_ssize_t find(self, Py_ssize_t word_hash) except? -1
    cdef Py_ssize_t _place(self, Py_ssize_t word_hash) except? -1


cpdef Py_ssize_t hash_of(str word) except? -1
