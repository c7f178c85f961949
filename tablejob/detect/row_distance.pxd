cimport cython

from tablejob.detect.tree_matching cimport matching_size
from tablejob.html.markup cimport Markup

cpdef double tag_distance(Markup markup, Py_ssize_t first, Py_ssize_t second) except? -1
cpdef double character_distance(Markup markup, Py_ssize_t first, Py_ssize_t second) except? -1


@cython.locals(larger=Py_ssize_t)
cpdef double tree_distance(Markup markup, Py_ssize_t first, Py_ssize_t second) except? -1


@cython.locals(edits=Py_ssize_t)
cdef double _edit_share(first, second) except? -1
cdef bint _have_same_tags(Markup markup, Py_ssize_t first, Py_ssize_t second) except -1
cdef str _joined_names(Markup markup, Py_ssize_t row)
