cimport cython

from tablejob.core.buffers cimport Buffer, Ints


@cython.final
cdef class Dom:
    cdef object _parser
    cdef void *_document
    cdef Buffer _html
    cdef readonly Py_ssize_t root

    cpdef Py_ssize_t first_child(self, Py_ssize_t node) noexcept
    cpdef Py_ssize_t last_child(self, Py_ssize_t node) noexcept
    cpdef Py_ssize_t following(self, Py_ssize_t node) noexcept
    cpdef Py_ssize_t preceding(self, Py_ssize_t node) noexcept
    cpdef Py_ssize_t parent(self, Py_ssize_t node) noexcept
    cpdef Py_ssize_t tag(self, Py_ssize_t node) except -1
    cpdef str tag_name(self, Py_ssize_t node)
    cpdef int write_text(self, Py_ssize_t node, Buffer out) except -1
    cpdef int write_attributes(self, Py_ssize_t node, Buffer out, Ints ends) except -1
    cpdef bytes html(self, Py_ssize_t node)
