cimport cython

from tablejob.core.buffers cimport Ints, folded, hashed, new_ints
from tablejob.core.style cimport StyleBits
from tablejob.structure.binning cimport bit_length, share
from tablejob.structure.column_sorts cimport ColumnSorts
from tablejob.structure.feature_space cimport Chain, Family, FeatureSpace
from tablejob.structure.first_row cimport add_first_row
from tablejob.structure.forms cimport is_form
from tablejob.structure.profile cimport Profile
from tablejob.structure.row_contents cimport add_contrast, add_styles, add_traits
from tablejob.text.traits cimport TraitBits

cdef Py_ssize_t EMPHASIS, ABOVE, BELOW, EDGE, LONE, SECOND, TOP, NAMING, NUMERIC, SORTS, _SAMPLE
cdef StyleBits Style
cdef FeatureSpace FIRST_ROW_FEATURES
cdef TraitBits Trait
cdef Family _ROUTINE, _PATTERN, _NEIGHBOURS, _WIDTH, _ZONE, _ZONE_FORM, _ROW, _ROWS_LEFT
cdef Family _FORM_ROWS_LEFT, _HEIGHT, _AFTER_BLANK, _ECHO, _LOOK_UNIQUE, _LOOKS_NEAR, _LOOKS_AS_TOP
cdef Family _LONE_LOOK, _AMONG, _IN_SECTIONS, _FORM_IN_FORM, _LONE_IN_FORM, _LONE_USUAL
cdef Family _LONE_EMPHASIS, _LONE_STYLES, _TRAILING, _ACTS, _OVER_FIGURES, _FITS


@cython.final
cdef class _Rows:
    cdef Profile _profile
    cdef Py_ssize_t _count, _lone, _top, _usual_pattern, _usual_style
    cdef ColumnSorts _columns
    cdef Ints _several, _top_texts, _usual_sorts, _own, _next
    cdef int[::1] _styles, _looks
    cdef dict _alike
    cdef bint _in_form

    cpdef void add_features(self, Chain chain, Py_ssize_t y)
    cdef int _read_row(self, Py_ssize_t y) except -1

    @cython.locals(end=Py_ssize_t)
    cdef int _find_usual(self) except -1
    cdef bint _is_routine(self, Py_ssize_t y) except -1
    cdef int _add_patterns(self, Chain chain, Py_ssize_t y, Py_ssize_t zone) except -1

    @cython.locals(rows_left=Py_ssize_t)
    cdef int _add_place(self, Chain chain, Py_ssize_t y, Py_ssize_t zone) except -1

    @cython.locals(is_common=bint, below=bint)
    cdef int _add_looks(self, Chain chain, Py_ssize_t y, Py_ssize_t zone) except -1

    @cython.locals(is_long=bint)
    cdef int _add_lone(self, Chain chain, Py_ssize_t y, Py_ssize_t zone) except -1
    cdef bint _has_sections(self) except -1
    cdef Ints _sorts(self, Py_ssize_t y, Ints sorts)

    @cython.locals(repeats=Py_ssize_t)
    cdef Py_ssize_t _repeats_of_top(self, Py_ssize_t y) except? -1
    cdef bint _has_usual_style(self, Py_ssize_t y) except -1
    cdef bint _follows_blank(self, Py_ssize_t y) except -1
    cdef Py_ssize_t _rows_alike(self, Py_ssize_t y) except? -1
    cdef bint _look_alike(self, Py_ssize_t y, Py_ssize_t other) except -1


cpdef Chain row_features(Profile profile)
