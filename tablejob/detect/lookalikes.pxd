cimport cython

from tablejob.core.buffers cimport Ints
from tablejob.detect.contents_and_uses cimport ColumnUses, ContentKinds
from tablejob.detect.form_inputs cimport FormInputs
from tablejob.detect.sample cimport Sample
from tablejob.text.shapes cimport digits_in

cdef ContentKinds Content
cdef ColumnUses Use

cpdef str lookalike(Sample sample, Ints uses, FormInputs inputs)


@cython.locals(in_order=Py_ssize_t)
cpdef list days_of_month(Sample sample)


@cython.locals(with_digits=Py_ssize_t)
cdef bint _has_figures_across(Sample sample) except -1
cdef bint _is_calendar(Sample sample) except -1


@cython.locals(is_marked=bint, code=Py_ssize_t)
cdef bint _is_code_listing(Sample sample, Ints uses) except -1
