cimport cython

from tablejob.core.buffers cimport Buffer, Ints, folded, hashed
from tablejob.core.style cimport StyleBits
from tablejob.html.attributes cimport Attributes
from tablejob.html.cuts cimport is_cut
from tablejob.html.elements cimport AttributeNumbers, RoleBits, TagNumbers
from tablejob.html.markup cimport Markup
from tablejob.html.nodes cimport Dom
from tablejob.html.spacing cimport LineWriter
from tablejob.html.styles cimport Styling

cdef StyleBits Style
cdef bytes CUT
cdef int[::1] ROLES, TAG_STYLES
cdef AttributeNumbers Attribute
cdef RoleBits Role
cdef TagNumbers Tag
cdef Py_ssize_t _HIDDEN, _IN_LINK, _IN_BOLD, _IN_TABLE, _ENDS_LINE, _SKIPPED, _SPACE


@cython.final
cdef class ContentReader:
    cdef Dom _dom
    cdef Markup _markup
    cdef dict _table_indexes
    cdef bint _is_pruned
    cdef readonly Attributes attributes
    cdef readonly Styling styling
    cdef LineWriter _writer
    cdef Buffer _raw, _alts
    cdef Ints _states
    cdef Py_ssize_t _linked, _bold, _scripts, _tables, _first_table, _hidden_inputs, _clicked_inputs
    cdef Py_ssize_t _signature, _last_look

    cpdef Py_ssize_t read_cell(self, Py_ssize_t node)
    cpdef void pass_over(self, Py_ssize_t node)
    cpdef str visible_text(self, Py_ssize_t node)
    cdef void _walk(self, Py_ssize_t top)
    cdef void _begin(self)
    cdef void _add_text(self, Py_ssize_t node, Py_ssize_t state)

    @cython.locals(is_listed=bint)
    cdef Py_ssize_t _enter(self, Py_ssize_t node, Py_ssize_t tag, Py_ssize_t state)
    cdef Py_ssize_t _show(self, Py_ssize_t node, Py_ssize_t tag, Py_ssize_t state)
    cdef void _add_looks(self, Py_ssize_t tag)
    cdef void _add_input_type(self, Py_ssize_t number)

    @cython.locals(is_icon=bint, is_link=bint, is_bold=bint)
    cdef Py_ssize_t _style_of_text(self, Py_ssize_t written)


cpdef Py_ssize_t signature_of(Attributes attributes)
