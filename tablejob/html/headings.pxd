cimport cython

from tablejob.html.clues cimport ClueBits
from tablejob.html.elements cimport RoleBits, TagNumbers
from tablejob.html.nodes cimport Dom
from tablejob.html.page cimport Page, PageTable

cdef ClueBits Clue
cdef int[::1] ROLES
cdef RoleBits Role
cdef TagNumbers Tag
cdef Py_ssize_t _MOST_TABLES_BACK, _MOST_STEPS, _NEAR_STEPS

cpdef Py_ssize_t heading_over(PageTable table) except? -1
cpdef str heading_title(Page page, Py_ssize_t heading)


@cython.locals(clues=Py_ssize_t)
cpdef Py_ssize_t far_clues(Dom dom, Py_ssize_t heading, Py_ssize_t table) except? -1
cdef Py_ssize_t _steps_to(Dom dom, Py_ssize_t node, Py_ssize_t ancestor) except? -1
cdef Py_ssize_t _grid_around(Dom dom, Py_ssize_t node) except? -1


@cython.locals(found=Py_ssize_t, cells=Py_ssize_t)
cdef bint _has_wide_rows(Dom dom, Py_ssize_t table) except -1
