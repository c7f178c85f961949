cimport cython

from tablejob.core.features cimport Features
from tablejob.detect.contents_and_uses cimport ContentKinds
from tablejob.detect.sample cimport Sample
from tablejob.text.shapes cimport digits_in, letters_in, signs_in
from tablejob.text.traits cimport TraitBits

cdef ContentKinds Content
cdef TraitBits Trait
cdef Py_ssize_t _LONGEST_COUNTER, _SHORTEST_HEADLINE


@cython.locals(
    counted=Py_ssize_t, headlines=Py_ssize_t, figures=Py_ssize_t, stops=Py_ssize_t,
    later=Py_ssize_t
)
cpdef int put_lists(Features out, Sample sample) except -1


@cython.locals(is_short=bint)
cdef bint _is_counter(Sample sample, Py_ssize_t place) except -1


@cython.locals(is_title=bint, is_date=bint)
cdef bint _is_headline(Sample sample, Py_ssize_t date, Py_ssize_t title) except -1
cdef bint _is_figure(Sample sample, Py_ssize_t place) except -1


@cython.locals(least=double, pairs=Py_ssize_t, ascending=Py_ssize_t, is_word=bint)
cdef double _sorted_columns(Sample sample) except? -1
