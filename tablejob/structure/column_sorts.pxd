cimport cython

from tablejob.core.buffers cimport Ints, new_ints
from tablejob.structure.profile cimport Profile
from tablejob.text.traits cimport TraitBits

cdef Py_ssize_t NUMERIC, SORTS, TEXTUAL, _SAMPLE, _NO_VALUE, _NOT_OWN
cdef TraitBits Trait


@cython.final
cdef class ColumnSorts:
    cdef Profile _profile
    cdef readonly Ints several
    cdef readonly int[::1] sorts
    cdef readonly Py_ssize_t lowest

    @cython.locals(first=Py_ssize_t, end=Py_ssize_t)
    cdef int _read(self) except -1

    @cython.locals(labels=Py_ssize_t, is_label=bint)
    cpdef Py_ssize_t labels_over_figures(self, Py_ssize_t y, Py_ssize_t sorts) except? -1
    cdef bint _is_first_over_figures(self, Py_ssize_t y, Py_ssize_t x) except -1

    @cython.locals(count=Py_ssize_t, is_number=bint)
    cpdef Py_ssize_t fitting(self, Py_ssize_t y) except? -1
