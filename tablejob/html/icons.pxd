cimport cython

from tablejob.core.style cimport StyleBits
from tablejob.html.attributes cimport Attributes
from tablejob.html.elements cimport AttributeNumbers, TagNumbers
from tablejob.html.page cimport Page, PageTable

cdef StyleBits Style
cdef AttributeNumbers Attribute
cdef TagNumbers Tag
cdef Py_ssize_t _MOST_NODES, _LONGEST_LABEL


@cython.locals(is_drawn=bint)
cpdef int label_icons(PageTable table) except -1


@cython.locals(node=Py_ssize_t)
cdef str _label_in(Page page, Py_ssize_t cell)
cdef str _label_of(Py_ssize_t tag, Attributes attributes)
cdef str _state_of_box(Attributes attributes)
