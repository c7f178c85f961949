cimport cython

from tablejob.core.buffers cimport Ints, new_ints, widened
from tablejob.html.elements cimport TagNumbers
from tablejob.html.pruning.body_rules cimport BodyRules
from tablejob.html.pruning.categories cimport CategoryBits
from tablejob.html.pruning.open_elements cimport OpenElements
from tablejob.html.pruning.tokens cimport Tokens

cdef TagNumbers Tag
cdef int[::1] CATEGORIES
cdef Py_ssize_t FOREIGN, _START, _BEFORE_HEAD, _HEAD, _HEAD_NOSCRIPT, _AFTER_HEAD, _BODY
cdef Py_ssize_t _AFTER_BODY, _MODES, _MOST_FORMATTING, _MOST_FORMS
cdef CategoryBits Category


@cython.final
cdef class Steps:
    cdef readonly Tokens tokens
    cdef readonly Py_ssize_t count, first_in_body
    cdef Py_ssize_t _room, _mode
    cdef readonly int[::1] start, text_start, depth, state, floor, veil, kept
    cdef readonly Ints tables, rows, cells, headings, scripts, sheets
    cdef readonly bint is_whole
    cdef OpenElements _stack
    cdef BodyRules _rules

    cpdef int keep(self, Py_ssize_t step) except -1
    cdef void _follow(self)
    cdef int _text(self) except -1

    @cython.locals(is_outside=bint)
    cdef int _token(self) except -1
    cdef int _end_tag(self, Py_ssize_t tag) except -1
    cdef int _raw_text_end(self) except -1
    cdef bint _reaches_body(self, Py_ssize_t tag) except -1

    @cython.locals(is_early_noscript=bint)
    cdef bint _is_of_head(self, Py_ssize_t tag, Py_ssize_t mode) except -1
    cdef bint _end_before_body(self, Py_ssize_t tag, Py_ssize_t mode) except -1
    cdef int _enter(self, Py_ssize_t mode) except -1
    cdef int _note(self, Py_ssize_t tag, bint is_outside) except -1
    cdef bint _is_needed(self, Py_ssize_t tag) except -1
    cdef int _begin_step(self) except -1
    cdef int _end_step(self) except -1
    cdef Py_ssize_t _state(self) except? -1
    cdef int _widen(self, Py_ssize_t room) except -1
