cimport cython

from tablejob.core.buffers cimport Buffer, Ints


@cython.final
cdef class Texts:
    cdef readonly Buffer data
    cdef readonly Ints ends
    cdef readonly Py_ssize_t size

    cpdef int close(self) except -1
    cpdef int append(self, str text) except -1
    cpdef int copy(self, Buffer source, Py_ssize_t start, Py_ssize_t end) except -1
    cpdef int extend(self, Texts others) except -1
    cpdef int cut(self, Py_ssize_t size) except -1
    cpdef Py_ssize_t bytes_held(self) except? -1
    cpdef Py_ssize_t start(self, Py_ssize_t number) except? -1
    cpdef Py_ssize_t end(self, Py_ssize_t number) except? -1
    cpdef str text(self, Py_ssize_t number)
    cpdef list to_list(self)
