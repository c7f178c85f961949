cimport cython

from tablejob.core.buffers cimport Ints


@cython.final
cdef class Family:
    cdef Py_ssize_t _first, _second, _third, _fourth
    cdef str _template
    cdef object _choices
    cdef readonly Py_ssize_t end

    cpdef Py_ssize_t number(self, Py_ssize_t a, Py_ssize_t b, Py_ssize_t c, Py_ssize_t d) except? -1
    cpdef list names(self)


@cython.final
cdef class FeatureSpace:
    cdef readonly list families

    cpdef list names(self)


@cython.final
cdef class Chain:
    cdef readonly Ints features, ends

    cpdef int add(
        self, Family family, Py_ssize_t a=*, Py_ssize_t b=*, Py_ssize_t c=*, Py_ssize_t d=*
    ) except -1
    cpdef void add_once(
        self, Family family, Py_ssize_t a=*, Py_ssize_t b=*, Py_ssize_t c=*, Py_ssize_t d=*
    )
    cpdef int add_bits(self, Family family, Py_ssize_t a, Py_ssize_t bits) except -1
    cpdef int copy_item(self, Chain other, Py_ssize_t item) except -1
    cpdef int end_item(self) except -1
    cpdef Py_ssize_t start(self, Py_ssize_t item) except? -1
    cpdef bint is_blank(self, Py_ssize_t item) except -1
    cpdef list items(self)
