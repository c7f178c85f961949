cimport cython

from tablejob.core.buffers cimport Buffer, Ints
from tablejob.html.attributes cimport Attributes
from tablejob.html.cuts cimport is_cut
from tablejob.html.elements cimport RoleBits, TagNumbers
from tablejob.html.nodes cimport Dom
from tablejob.html.spacing cimport LineWriter, count_letters

cdef bytes CUT
cdef int[::1] ROLES
cdef RoleBits Role
cdef TagNumbers Tag
cdef Py_ssize_t _ENOUGH_LETTERS, _MOST_NODES


@cython.final
cdef class ContextReader:
    cdef Dom _dom
    cdef bint _is_pruned
    cdef Attributes _attributes
    cdef Buffer _raw
    cdef Ints _ends
    cdef LineWriter _writer

    cpdef str text_before(self, Py_ssize_t node)
    cpdef str text_after(self, Py_ssize_t node)

    @cython.locals(entered=bint)
    cdef void _gather(self, Py_ssize_t node, bint forward)
    cdef int _begin(self) except -1
    cdef bint _shows_content(self, Py_ssize_t node, Py_ssize_t tag)
    cdef int _pass_edge(self, Py_ssize_t tag) except -1
    cdef Py_ssize_t _add_text(self, Py_ssize_t node)
    cdef int _write(self, Py_ssize_t piece) except -1
    cdef str _written(self)
