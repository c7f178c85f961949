cimport cython

from tablejob.core.buffers cimport Ints, hashed
from tablejob.core.features cimport Features
from tablejob.detect.contents_and_uses cimport ColumnUses, ContentKinds
from tablejob.detect.sample cimport Sample
from tablejob.detect.sampled_columns cimport SampledColumn
from tablejob.html.elements cimport TagNumbers

cdef ContentKinds Content
cdef ColumnUses Use
cdef TagNumbers Tag
cdef Py_ssize_t _MOST_COLUMNS


@cython.final
cdef class _Range:
    cdef readonly Py_ssize_t count
    cdef readonly double first, least, most
    cdef double _others

    cpdef int add(self, double value) except -1
    cpdef double width(self) except? -1
    cpdef double rest(self) except? -1


cpdef int put_columns(Features out, Sample sample, Ints uses) except -1


@cython.locals(plain=Py_ssize_t, full=Py_ssize_t)
cdef int _put_differences(Features out, Sample sample, Ints cols) except -1


@cython.locals(ascending=Py_ssize_t)
cdef int _put_direction(Features out, Sample sample, Ints cols) except -1


@cython.locals(down=Py_ssize_t, across=Py_ssize_t)
cdef double _down_over_across(Sample sample, Ints values, Ints cols) except? -1


@cython.locals(linked=Py_ssize_t)
cdef int _put_top_row(Features out, Sample sample) except -1


@cython.locals(longest=Py_ssize_t, above=Py_ssize_t, below=Py_ssize_t)
cdef int _put_top_contrast(Features out, Sample sample, Py_ssize_t col) except -1
cdef bint _top_looks_apart(Sample sample, Py_ssize_t col) except -1
cdef Py_ssize_t _signature(Sample sample, Py_ssize_t row, Py_ssize_t col) except? -1
