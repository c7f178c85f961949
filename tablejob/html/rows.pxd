cimport cython

from tablejob.core.buffers cimport Ints
from tablejob.core.style cimport StyleBits
from tablejob.html.attributes cimport Attributes
from tablejob.html.content cimport ContentReader, signature_of
from tablejob.html.elements cimport AttributeNumbers, RoleBits, TagNumbers
from tablejob.html.markup cimport Markup
from tablejob.html.nodes cimport Dom

cdef StyleBits Style
cdef int[::1] ROLES
cdef AttributeNumbers Attribute
cdef RoleBits Role
cdef TagNumbers Tag
cdef Py_ssize_t _LONGEST_REFERENCE


@cython.final
cdef class RowReader:
    cdef Dom _dom
    cdef Markup _markup
    cdef ContentReader _content
    cdef Attributes _attributes

    cpdef Ints rows_of(self, Py_ssize_t table)
    cpdef str caption_of(self, Py_ssize_t table)
    cpdef Py_ssize_t caption_in(self, Py_ssize_t table) except? -1
    cdef Py_ssize_t _visible(self, Py_ssize_t node) except? -1
    cdef int _read_group(self, Py_ssize_t section, Py_ssize_t tag, Py_ssize_t group) except -1
    cdef int _read_row(self, Py_ssize_t node, Py_ssize_t section, Py_ssize_t group) except -1
    cdef void _read_child(self, Py_ssize_t node, Py_ssize_t tag)


cdef Py_ssize_t _scope(Attributes attributes, Py_ssize_t number) except? -1
