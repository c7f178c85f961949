cimport cython

from tablejob.core.buffers cimport Buffer, Ints
from tablejob.html.cut_marks cimport is_cut
from tablejob.html.elements cimport RoleBits, TagNumbers
from tablejob.html.nodes cimport Dom

cdef bytes CUT_HEADING
cdef int[::1] ROLES
cdef RoleBits Role
cdef TagNumbers Tag


@cython.final
cdef class Landmarks:
    cdef readonly list tables, headings, bases, metas, styles, links, times, scripts
    cdef readonly Ints parents, headings_above, row_counts
    cdef readonly Py_ssize_t title, n_cells
    cdef Dom _dom
    cdef Py_ssize_t _max_nesting, _open_pictures
    cdef bint _is_pruned
    cdef Ints _open_tables
    cdef Buffer _scratch

    cdef void _walk(self)
    cdef int _enter(self, Py_ssize_t node, Py_ssize_t tag) except -1
    cdef int _leave(self, Py_ssize_t tag) except -1
    cdef int _add_table(self, Py_ssize_t node) except -1
    cdef bint _applies(self, Py_ssize_t style) except -1
    cdef bint _stands_for_heading(self, Py_ssize_t comment) except -1
