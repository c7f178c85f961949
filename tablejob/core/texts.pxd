cimport cython

from tablejob.core.buffers cimport Buffer, Ints


@cython.final
cdef class Texts:
    cdef readonly Buffer data
    cdef readonly Ints ends
    cdef readonly Py_ssize_t size

    cpdef void close(self)
    cpdef void append(self, str text)
    cpdef void copy(self, Buffer source, Py_ssize_t start, Py_ssize_t end)
    cpdef void extend(self, Texts others)
    cpdef void cut(self, Py_ssize_t size)
    cpdef Py_ssize_t bytes_held(self)
    cpdef Py_ssize_t start(self, Py_ssize_t number)
    cpdef Py_ssize_t end(self, Py_ssize_t number)
    cpdef str text(self, Py_ssize_t number)
    cpdef list to_list(self)
