cimport cython

from tablejob.core.buffers cimport Ints
from tablejob.structure.binning cimport Binned, bit_length, share
from tablejob.structure.feature_space cimport Chain, Family, FeatureSpace
from tablejob.structure.profile cimport Profile
from tablejob.text.traits cimport TraitBits

cdef Py_ssize_t EMPHASIS, NUMERIC, SORTS, TEXTUAL, _FIRST, _LAST, _LAST_GAINS, _LOSES
cdef TraitBits Trait
cdef Binned _TRAITS, _STYLES
cdef Family _END_TRAITS, _FORM_TRAITS, _CELL_STYLES, _GAINS, _EMPHASIS_AT_ENDS, _GAINS_EMPHASIS
cdef Family _USUAL_STYLE, _SAME, _FIRST_SORTS, _SORT_PAIRS, _TEXT_OVER_NUMBER, _SPLITS

cpdef int add_traits(Chain chain, Profile profile, Py_ssize_t y) except -1
cpdef int add_styles(
    Chain chain, Profile profile, Py_ssize_t y, Py_ssize_t zone, Py_ssize_t usual
) except -1


@cython.locals(same=Py_ssize_t)
cpdef int add_contrast(Chain chain, bint is_next, Py_ssize_t zone, Ints own, Ints other) except -1
cpdef Py_ssize_t sort_place(Py_ssize_t traits) except? -1
