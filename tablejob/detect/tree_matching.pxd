cimport cython

from tablejob.core.buffers cimport Ints, hashed
from tablejob.html.markup cimport Markup

cdef Py_ssize_t _UNKNOWN


@cython.final
cdef class _Subtrees:
    cdef dict _numbers, _matched
    cdef Ints _tags, _sizes, _children, _children_end, _wanted, _best

    @cython.locals(number=Py_ssize_t)
    cpdef Py_ssize_t add(self, Markup markup, Py_ssize_t row) except? -1

    @cython.locals(size=Py_ssize_t)
    cpdef Py_ssize_t matching(self, Py_ssize_t first, Py_ssize_t second) except? -1
    cdef Py_ssize_t _best_pairing(self, Py_ssize_t left, Py_ssize_t right) except? -1

    @cython.locals(size=Py_ssize_t)
    cdef Py_ssize_t _known(self, Py_ssize_t left, Py_ssize_t right) except? -1
    cdef Py_ssize_t _pair(self, Py_ssize_t left, Py_ssize_t right) except? -1
    cdef Py_ssize_t _children_start(self, Py_ssize_t number) except? -1


cpdef Py_ssize_t matching_size(Markup markup, Py_ssize_t first, Py_ssize_t second) except? -1
cdef bint _are_equal(Markup markup, Py_ssize_t first, Py_ssize_t second) except -1
