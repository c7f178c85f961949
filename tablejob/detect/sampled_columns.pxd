cimport cython

from tablejob.core.buffers cimport Ints
from tablejob.detect.contents cimport is_numeric
from tablejob.detect.contents_and_uses cimport ColumnUses, ContentKinds
from tablejob.detect.sample cimport Sample
from tablejob.text.traits cimport TraitBits

cdef ContentKinds Content
cdef ColumnUses Use
cdef TraitBits Trait
cdef Py_ssize_t _ZERO, _NINE


@cython.final
cdef class SampledColumn:
    cdef readonly double filled, numeric, with_digits, linked, bold, with_colon, length, shapes
    cdef Ints _shapes

    @cython.locals(
        filled=Py_ssize_t, numeric=Py_ssize_t, mixed=Py_ssize_t, linked=Py_ssize_t, bold=Py_ssize_t,
        colons=Py_ssize_t
    )
    cpdef int measure(self, Sample sample, Py_ssize_t col) except -1


cpdef Ints uses_of(Sample sample)


@cython.locals(
    filled=Py_ssize_t, fields=Py_ssize_t, icons=Py_ssize_t, symbols=Py_ssize_t, longest=Py_ssize_t,
    is_headed=bint
)
cdef Py_ssize_t _use_of(Sample sample, Py_ssize_t col) except? -1
cdef bint _has_few_texts(Sample sample, Py_ssize_t col) except -1


@cython.locals(least=Py_ssize_t, step=Py_ssize_t)
cdef bint _counts_by_one(Sample sample, Py_ssize_t col) except -1


@cython.locals(at=Py_ssize_t, end=Py_ssize_t, number=Py_ssize_t)
cdef Py_ssize_t _serial_number(Sample sample, Py_ssize_t cell) except? -1
