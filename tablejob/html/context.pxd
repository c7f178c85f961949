cimport cython

from tablejob.core.buffers cimport Buffer
from tablejob.html.attributes cimport Attributes
from tablejob.html.blocks cimport Blocks
from tablejob.html.class_rules cimport ClassRules
from tablejob.html.cut_marks cimport is_cut
from tablejob.html.elements cimport RoleBits, TagNumbers
from tablejob.html.nodes cimport Dom
from tablejob.html.spacing cimport LineWriter, count_letters
from tablejob.html.trail cimport Trail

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
    cdef Trail _above, _below
    cdef LineWriter _writer
    cdef Blocks _blocks

    cpdef str text_before(self, Py_ssize_t node)
    cpdef str text_after(self, Py_ssize_t node)
    cpdef Blocks blocks_before(self, Py_ssize_t node, ClassRules classes)

    @cython.locals(entered=bint)
    cdef void _gather(self, Py_ssize_t node, Trail trail, bint forward)
    cdef bint _shows_content(self, Py_ssize_t node, Py_ssize_t tag) except -1
    cdef int _add_text(self, Py_ssize_t node, Trail trail) except -1
    cdef int _begin(self) except -1
    cdef int _write(self, Trail trail, Py_ssize_t piece) except -1
    cdef str _written(self)


cdef int _pass_edge(Trail trail, Py_ssize_t tag) except -1
