cimport cython

from tablejob.html.elements cimport RoleBits, TagNumbers
from tablejob.html.pruning.categories cimport CategoryBits
from tablejob.html.pruning.open_elements cimport OpenElements
from tablejob.html.pruning.table_rules cimport end_part, is_between_cells, start_part
from tablejob.html.pruning.tokens cimport Tokens

cdef int[::1] ROLES, CATEGORIES
cdef RoleBits Role
cdef TagNumbers Tag
cdef Py_ssize_t FOREIGN, _QUIRKS, _NO_QUIRKS, _UNSURE, _NOT_REOPENING
cdef CategoryBits Category


@cython.final
cdef class BodyRules:
    cdef Tokens _tokens
    cdef OpenElements _stack
    cdef Py_ssize_t _mode, _select
    cdef readonly Py_ssize_t form

    @cython.locals(is_short=bint)
    cpdef int doctype(self) except -1
    cpdef bint is_in_select(self) except -1
    cpdef void text(self)
    cpdef int start_tag(self) except -1

    @cython.locals(is_template=bint)
    cpdef int end_tag(self) except -1
    cdef int _start_element(self, Py_ssize_t tag, Py_ssize_t bits) except -1
    cdef bint _prepare(self, Py_ssize_t tag) except -1
    cdef bint _prepare_form(self) except -1
    cdef int _end_form(self) except -1
    cdef int _start_table(self) except -1
    cdef int _close_item(self, Py_ssize_t tag) except -1
    cdef int _close_paragraph(self) except -1
    cdef void _end_other(self, Py_ssize_t tag)
    cdef bint _is_named(self, Py_ssize_t place, Py_ssize_t tag) except -1
    cdef int _start_in_select(self, Py_ssize_t tag) except -1
    cdef int _end_in_select(self, Py_ssize_t tag) except -1
    cdef bint _start_in_foreign(self, Py_ssize_t tag, Py_ssize_t bits) except -1
    cdef bint _end_in_foreign(self, Py_ssize_t tag) except -1
    cdef int _push_foreign(self, Py_ssize_t tag, Py_ssize_t namespace) except -1
    cdef int _push(self, Py_ssize_t tag, Py_ssize_t bits) except -1

    @cython.locals(is_hidden=Py_ssize_t)
    cdef Py_ssize_t _hiding(self, Py_ssize_t tag) except? -1
    cdef Py_ssize_t _template(self) except? -1
    cdef int _check_no_reopening(self) except -1
