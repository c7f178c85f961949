cimport cython

from tablejob.core.buffers cimport Buffer, Ints, new_longs, widened_longs

cdef Py_ssize_t _OPEN


@cython.final
cdef class Trail:
    cdef readonly Py_ssize_t start, letters
    cdef readonly Buffer raw
    cdef readonly Ints ends, piece_letters, owners, rises, parents
    cdef readonly long long[::1] nodes
    cdef Ints _sizes
    cdef Py_ssize_t _element, _rise

    cpdef int begin(self, Py_ssize_t start) except -1
    cpdef int end_piece(self, Py_ssize_t letters) except -1
    cpdef int enter(self, Py_ssize_t node) except -1
    cpdef int leave(self) except -1
    cpdef Py_ssize_t size(self, Py_ssize_t element) except? -1
    cpdef bint is_open(self, Py_ssize_t element) except -1
    cpdef bint is_break(self, Py_ssize_t piece) except -1
