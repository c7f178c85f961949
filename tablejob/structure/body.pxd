cimport cython

from tablejob.core.buffers cimport Ints
from tablejob.structure.profile cimport Profile
from tablejob.text.figures cimport pattern_of
from tablejob.text.traits cimport TraitBits

cdef Py_ssize_t EMPHASIS, SORTS, _SAMPLE, _NOT_OWN
cdef TraitBits Trait


@cython.final
cdef class BodyColumn:
    cdef Profile _profile
    cdef Ints _rows
    cdef Py_ssize_t _x
    cdef readonly Py_ssize_t height, any_traits
    cdef readonly Ints keys, sorts

    cdef int _read(self) except -1
    cpdef Py_ssize_t traits(self, Py_ssize_t number) except? -1
    cpdef Py_ssize_t length(self, Py_ssize_t number) except? -1
    cpdef str text(self, Py_ssize_t number)
    cpdef Py_ssize_t pattern(self, Py_ssize_t number, Py_ssize_t longest=*) except? -1
    cpdef bint is_currency(self, Py_ssize_t number) except -1
    cpdef bint ends_with_style(self, Py_ssize_t style) except -1

    @cython.locals(count=Py_ssize_t)
    cpdef Py_ssize_t count_style(self, Py_ssize_t style) except? -1

    @cython.locals(count=Py_ssize_t)
    cpdef double share_with(self, Py_ssize_t traits) except? -1
    cpdef bint is_emphasised(self) except -1


@cython.final
cdef class Body:
    cdef readonly Profile profile
    cdef readonly Py_ssize_t header, height
    cdef readonly list columns, header_texts

    cdef Ints _data_rows(self, Profile profile, list roles)

    @cython.locals(count=Py_ssize_t)
    cpdef Py_ssize_t header_count(self, Py_ssize_t traits, Py_ssize_t end) except? -1
