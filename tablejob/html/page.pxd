cimport cython

from tablejob.core.buffers cimport Buffer, Ints
from tablejob.core.grid cimport Grid
from tablejob.html.attributes cimport Attributes
from tablejob.html.class_rules cimport ClassRules
from tablejob.html.content cimport ContentReader
from tablejob.html.context cimport ContextReader
from tablejob.html.elements cimport AttributeNumbers, TagNumbers
from tablejob.html.landmarks cimport Landmarks
from tablejob.html.layout cimport lay_out
from tablejob.html.markup cimport Markup
from tablejob.html.nodes cimport Dom
from tablejob.html.rows cimport RowReader

cdef Py_ssize_t CONTEXT_CHARACTERS
cdef AttributeNumbers Attribute
cdef TagNumbers Tag


@cython.final
cdef class Page:
    cdef readonly Dom dom
    cdef readonly Landmarks landmarks
    cdef readonly Markup markup
    cdef readonly ClassRules classes
    cdef readonly ContentReader content
    cdef readonly RowReader row_reader
    cdef bint _is_pruned
    cdef ContextReader _context
    cdef Attributes _attributes
    cdef dict _heading_texts, _nearest_headings

    @cython.locals(index=Py_ssize_t, node=Py_ssize_t, around=PageTable)
    cpdef list tables(self)
    cpdef ContextReader context(self)
    cpdef Attributes attributes(self, Py_ssize_t node)

    @cython.locals(node=Py_ssize_t)
    cpdef str title(self)
    cpdef str language(self)

    @cython.locals(node=Py_ssize_t)
    cpdef str base(self)

    @cython.locals(node=Py_ssize_t)
    cpdef list robots(self)
    cpdef Py_ssize_t nearest_heading(self, Py_ssize_t count) except? -1
    cpdef str heading_text(self, Py_ssize_t node, bint is_clean)


@cython.final
cdef class PageTable:
    cdef readonly Page page
    cdef readonly Markup markup
    cdef readonly Py_ssize_t node, index, parent, most_rows
    cdef readonly list children, above, below
    cdef readonly bint is_leaf
    cdef Ints _rows
    cdef str _caption, _text_before, _text_after

    cpdef int adopt(self, Py_ssize_t child) except -1

    @cython.locals(row=Py_ssize_t)
    cpdef PageTable joined(
        self, list above, list below, str caption, str text_before, str text_after
    )
    cpdef Ints rows(self)
    cpdef Grid grid(self, Py_ssize_t max_slots)
    cpdef Ints ancestors(self)
    cpdef str caption(self)
    cpdef str clean_caption(self)
    cpdef str heading(self)
    cpdef str clean_heading(self)
    cpdef Py_ssize_t heading_node(self) except? -1
    cpdef str text_before(self)
    cpdef str text_after(self)
