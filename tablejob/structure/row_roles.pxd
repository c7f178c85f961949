cimport cython

from tablejob.core.style cimport StyleBits
from tablejob.structure.crf cimport Crf
from tablejob.structure.header_rules cimport HeaderRules
from tablejob.structure.profile cimport Profile
from tablejob.structure.row_features cimport row_features
from tablejob.text.traits cimport TraitBits

cdef StyleBits Style
cdef Py_ssize_t LONE_FIRST, SORTS, TEXTUAL, _NOT_OWN, _HEAD_CELL
cdef TraitBits Trait

cpdef list row_roles(Profile profile, Crf crf)
cpdef list settled(Profile profile, list roles)


@cython.locals(is_own=bint)
cdef void _settle_head(Profile profile, list roles)


@cython.locals(longest=Py_ssize_t, may_head_section=bint)
cdef int _settle_body(Profile profile, list roles) except -1


@cython.locals(repeats=Py_ssize_t)
cdef bint _holds_buttons(Profile profile, Py_ssize_t y) except -1
cdef bint _is_like_key(
    Profile profile, Py_ssize_t y, Py_ssize_t record, Py_ssize_t longest
) except -1
cdef int _settle_repeats(Profile profile, list roles) except -1
