cimport cython

from tablejob.core.buffers cimport Ints, new_ints, new_longs
from tablejob.html.elements cimport TagNumbers
from tablejob.html.pruning.categories cimport CategoryBits

cdef TagNumbers Tag
cdef Py_ssize_t FOREIGN, _DEEPEST, _MOST_ALIKE, _MOST_ADOPTED, _MARKER
cdef CategoryBits Category


@cython.final
cdef class OpenElements:
    cdef readonly Py_ssize_t depth, top, floor, tables, paragraphs
    cdef readonly int[::1] tags, bits, numbers, veils
    cdef readonly long long[::1] names
    cdef Py_ssize_t _opened
    cdef readonly Ints formatting
    cdef Ints _formatting_tags, _formatting_bits

    cpdef int mark(self) except -1
    cpdef int push(self, Py_ssize_t tag, Py_ssize_t name, Py_ssize_t bits) except -1
    cpdef int close(self, Py_ssize_t place) except -1
    cpdef int close_with_marker(self, Py_ssize_t place) except -1
    cpdef int remove(self, Py_ssize_t place, Py_ssize_t spared) except -1
    cpdef Py_ssize_t find(self, Py_ssize_t tag, Py_ssize_t scope) except? -1
    cpdef Py_ssize_t innermost(self, Py_ssize_t bits) except? -1
    cpdef Py_ssize_t place_of(self, Py_ssize_t number) except? -1
    cpdef bint awaits_reopening(self) except -1
    cpdef int reopen_formatting(self) except -1
    cpdef bint is_listed(self, Py_ssize_t tag) except -1
    cpdef bint end_formatting(self, Py_ssize_t tag) except -1
    cdef int _put(
        self, Py_ssize_t tag, Py_ssize_t name, Py_ssize_t bits, Py_ssize_t number
    ) except -1
    cdef bint _is_closed(self, Py_ssize_t entry) except -1
    cdef Py_ssize_t _entry_of(self, Py_ssize_t tag) except? -1

    @cython.locals(count=Py_ssize_t)
    cdef Py_ssize_t _count_listed(self, Py_ssize_t tag) except? -1
    cdef Py_ssize_t _unlist(self, Py_ssize_t entry) except? -1
