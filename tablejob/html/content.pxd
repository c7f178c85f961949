cimport cython

from tablejob.core.buffers cimport Buffer, Ints, folded, hashed
from tablejob.core.style cimport StretchKinds, StyleBits
from tablejob.html.attributes cimport Attributes
from tablejob.html.class_rules cimport ClassRules
from tablejob.html.cut_marks cimport is_cut
from tablejob.html.elements cimport AttributeNumbers, MeaningBits, RoleBits, TagNumbers
from tablejob.html.markup cimport Markup
from tablejob.html.nodes cimport Dom
from tablejob.html.showing cimport (
    default_option, is_unshown, place_in_formula, shown_value, stretch_of
)
from tablejob.html.spacing cimport LineWriter
from tablejob.html.stretches cimport StretchWriter
from tablejob.html.styles cimport Styling
from tablejob.text.cleaning cimport clean_line

cdef StretchKinds Stretch
cdef StyleBits Style
cdef bytes CUT
cdef int[::1] ROLES, TAG_STYLES
cdef AttributeNumbers Attribute
cdef MeaningBits Meaning
cdef RoleBits Role
cdef TagNumbers Tag
cdef Py_ssize_t _HIDDEN, _IN_LINK, _IN_BOLD, _IN_TABLE, _IN_FORMULA, _INHERITED, _ENDS_LINE
cdef Py_ssize_t _STRETCH, _SKIPPED, _SPACE


@cython.final
cdef class ContentReader:
    cdef Dom _dom
    cdef Markup _markup
    cdef dict _table_indexes
    cdef bint _is_pruned
    cdef readonly Attributes attributes
    cdef readonly Styling styling
    cdef LineWriter _writer
    cdef StretchWriter _stretches
    cdef ClassRules _classes
    cdef Buffer _raw, _alts
    cdef Py_ssize_t _letters, _unwritten, _default_option, _links_before, _linked, _bold, _scripts
    cdef Py_ssize_t _tables, _first_table, _hidden_inputs, _clicked_inputs, _signature, _last_look
    cdef Ints _states

    cpdef Py_ssize_t read_cell(self, Py_ssize_t node) except? -1
    cpdef int pass_over(self, Py_ssize_t node) except -1
    cpdef str visible_text(self, Py_ssize_t node)

    @cython.locals(is_marked=bint)
    cpdef str clean_text(self, Py_ssize_t node)

    @cython.locals(holds_link=bint)
    cdef int _walk(self, Py_ssize_t top) except -1
    cdef int _begin(self) except -1
    cdef int _add_text(self, Py_ssize_t node, Py_ssize_t state) except -1
    cdef int _open_stretch(self, Py_ssize_t kind) except -1

    @cython.locals(is_listed=bint)
    cdef Py_ssize_t _enter(self, Py_ssize_t node, Py_ssize_t tag, Py_ssize_t state) except? -1

    @cython.locals(is_inner=bint)
    cdef Py_ssize_t _visible(self, Py_ssize_t node, Py_ssize_t tag, Py_ssize_t state) except? -1
    cdef bint _is_chosen(self, Py_ssize_t option) except -1
    cdef Py_ssize_t _add_fraction_bar(self) except? -1
    cdef int _add_value(self, Py_ssize_t number) except -1
    cdef Py_ssize_t _show(self, Py_ssize_t node, Py_ssize_t tag, Py_ssize_t state) except? -1
    cdef int _add_looks(self, Py_ssize_t tag) except -1
    cdef int _add_input_type(self, Py_ssize_t number) except -1

    @cython.locals(is_icon=bint, is_link=bint, is_bold=bint)
    cdef Py_ssize_t _style_of_text(self, Py_ssize_t written) except? -1


cpdef Py_ssize_t signature_of(Attributes attributes) except? -1
