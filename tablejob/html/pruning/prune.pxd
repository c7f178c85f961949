cimport cython

from tablejob.core.buffers cimport Ints
from tablejob.html.pruning.steps cimport Steps
from tablejob.html.pruning.style_sheets cimport add_rules

cdef Py_ssize_t CONTEXT_CHARACTERS, _LETTERS, _NONE
cdef bytes CUT, CUT_HEADING, _MARK, _HEADING_MARK

cpdef bytes pruned(bytes page, bint only_grids=*)
cdef Ints _grids(Steps steps)
cdef int _keep_context(Steps steps, Ints tables) except -1


@cython.locals(floor=Py_ssize_t)
cdef int _keep_before(Steps steps, Py_ssize_t table, Py_ssize_t limit) except -1


@cython.locals(floor=Py_ssize_t)
cdef int _keep_after(Steps steps, Py_ssize_t table, Py_ssize_t limit) except -1
cdef bint _keep_element(Steps steps, Py_ssize_t first, Py_ssize_t limit) except -1
cdef Py_ssize_t _visible_letters(Steps steps, Py_ssize_t step, Py_ssize_t floor) except? -1
cdef Ints _cuts(Steps steps)
cdef int _add_cut(Ints cuts, Py_ssize_t first, Py_ssize_t after) except -1


@cython.locals(is_cut=bint, has_heading=bint)
cdef bytes _without(bytes page, Steps steps, Ints cuts)
