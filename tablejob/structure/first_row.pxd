cimport cython

from tablejob.core.buffers cimport Ints
from tablejob.core.style cimport StyleBits
from tablejob.structure.binning cimport share
from tablejob.structure.feature_space cimport Chain, Family, FeatureSpace
from tablejob.structure.profile cimport Profile
from tablejob.structure.row_contents cimport sort_place
from tablejob.text.figures cimport leading_digits
from tablejob.text.traits cimport TraitBits

cdef Py_ssize_t EMPHASIS, SORTS, TEXTUAL, _MOST_COLUMNS, _MOST_ROWS
cdef StyleBits Style
cdef FeatureSpace CONTENT_FEATURES
cdef TraitBits Trait
cdef Family _KEYED, _COLONS, _CORNER, _LABELS, _KEYS_BELOW, _DISTINCT, _COMES_AGAIN, _SERIES, _EMPTY
cdef Family _FIT, _OVER, _RECURS, _UNLIKE, _LENGTH, _MUCH_SHORTER


@cython.locals(is_wide=bint, keys=Py_ssize_t, named=Py_ssize_t, labels=Py_ssize_t, again=Py_ssize_t)
cpdef int add_first_row(Chain chain, Profile profile, Ints several) except -1
cpdef bint is_series(Profile profile, Py_ssize_t y) except -1


@cython.locals(is_emphasised=bint)
cdef bint _is_keyed(Profile profile, Py_ssize_t y) except -1


@cython.locals(column=Py_ssize_t, steadiness=Py_ssize_t)
cdef void _add_column(Chain chain, Profile profile, Py_ssize_t top, Py_ssize_t x, Ints below)


@cython.locals(shorter=Py_ssize_t, longer=Py_ssize_t)
cdef int _add_length(
    Chain chain, Profile profile, Py_ssize_t top, Py_ssize_t x, Ints below, Py_ssize_t column
) except -1
