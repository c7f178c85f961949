cimport cython

from tablejob.core.buffers cimport Ints
from tablejob.core.style cimport StyleBits
from tablejob.structure.binning cimport bit_length, share
from tablejob.structure.body cimport Body, BodyColumn
from tablejob.structure.feature_space cimport Chain, Family, FeatureSpace
from tablejob.structure.first_row cimport is_series
from tablejob.structure.row_contents cimport sort_place
from tablejob.text.figures cimport pattern_of
from tablejob.text.traits cimport TraitBits

cdef StyleBits Style
cdef Py_ssize_t NUMERIC, TEXTUAL, _MOST_COLUMNS, _PAIR, _HEADED, _BARE, _EMPHASISED, _DISTINCT
cdef Py_ssize_t _COLONS, _LONG, _LOWER_CASE, _TH, _LINKS, _NO_MEASURE, _NUMBERS, _AMOUNTS, _MARKS
cdef Py_ssize_t _FEW_WORDS
cdef TraitBits Trait
cdef Family _ALWAYS, _ONE_COLUMN, _HEADER, _WIDTH, _ONE_ROW, _FIRST_SORT, _FIRST_LABELS, _FIRST
cdef Family _THIRD_KEYS, _SPANS, _STEADY, _SORTS, _START_ALIKE, _LENGTHS_DIFFER, _SHORTEST
cdef Family _LONG_VALUES, _YES_OR_NO, _NAMES_ATTRIBUTES, _HEADER_IS_FULL, _VALUES, _ONE_UNIT
cdef Family _ONE_SIZE, _SHARED_VALUES, _CORNER, _SCALE, _HEADER_LABELS, _HEADER_WORDS, _MEASURE
cdef Family _MEASURE_CORNER, _ONE_RECORD

cpdef list filled_columns(Body body)
cpdef Chain kind_features(Body body)


@cython.locals(values=Py_ssize_t, is_headed=bint, is_pair=bint)
cdef int _add_by_shape(Chain chain, Body body, BodyColumn first, list others) except -1
cdef int _add_stub(Chain chain, Py_ssize_t shape, BodyColumn first) except -1
cdef int _add_keys(Chain chain, Py_ssize_t shape, BodyColumn first) except -1


@cython.locals(column=BodyColumn, wide=Py_ssize_t, steady=Py_ssize_t)
cdef int _add_more_keys(Chain chain, list others) except -1


@cython.locals(
    values=BodyColumn, column=BodyColumn, are_many=bint, are_texts=bint, shortest=Py_ssize_t,
    longest=Py_ssize_t
)
cdef int _add_values_of_pairs(Chain chain, list others) except -1
cdef int _add_header_of_pairs(Chain chain, list header) except -1


@cython.locals(column=BodyColumn, of_numbers=Py_ssize_t, shared=Py_ssize_t)
cdef int _add_values(Chain chain, list columns) except -1


@cython.locals(marks=Py_ssize_t, bare=Py_ssize_t, figures=Py_ssize_t)
cdef Py_ssize_t _one_measure(list columns) except? -1
cdef int _add_measure(Chain chain, Body body, Py_ssize_t measure) except -1


@cython.locals(has_one_unit=bint, column=BodyColumn, size=Py_ssize_t)
cdef int _add_units(Chain chain, list columns) except -1
cdef bint _share_a_text(BodyColumn left, BodyColumn right) except -1


@cython.locals(are_alike=bint)
cdef int _add_header(Chain chain, Body body) except -1
