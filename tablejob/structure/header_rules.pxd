cimport cython

from tablejob.core.buffers cimport Ints
from tablejob.core.style cimport StyleBits
from tablejob.structure.column_sorts cimport ColumnSorts
from tablejob.structure.profile cimport Profile
from tablejob.text.traits cimport TraitBits

cdef Py_ssize_t EMPHASIS, NAMING, TEXTUAL, _NOT_OWN, _NO_NAME, _ROWS_COMPARED
cdef StyleBits Style
cdef TraitBits Trait


@cython.final
cdef class HeaderRules:
    cdef Profile _profile
    cdef list _roles
    cdef ColumnSorts _columns
    cdef Ints _several

    cpdef void apply(self)
    cdef bint _is(self, Py_ssize_t y, str role) except -1
    cdef int _set(self, Py_ssize_t y, str role) except -1
    cdef bint _opens_table(self, Py_ssize_t top) except -1
    cdef bint _has_blank_corner(self) except -1
    cdef bint _holds_amount(self, Py_ssize_t y) except -1
    cdef bint _is_keyed(self, Py_ssize_t y) except -1

    @cython.locals(has_begun=bint, has_labels=bint)
    cdef bint _has_only_figures_below(self, Py_ssize_t top) except -1

    @cython.locals(keys=Py_ssize_t, rows=Py_ssize_t)
    cdef bint _gives_no_sign(self, Py_ssize_t top) except -1
    cdef void _settle_depth(self)
    cdef int _end_header(self, Py_ssize_t y) except -1
    cdef bint _subdivides(self, Py_ssize_t above, Py_ssize_t y) except -1

    @cython.locals(is_whole=bint, is_unit=bint)
    cdef bint _is_record_under(self, Py_ssize_t header, Py_ssize_t y) except -1
    cdef int _take_lone_labels(self, Py_ssize_t top) except -1
    cdef Py_ssize_t _own_cell(self, Py_ssize_t y) except? -1
