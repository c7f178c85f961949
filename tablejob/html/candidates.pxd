cimport cython

from tablejob.html.blocks cimport Blocks
from tablejob.html.clues cimport ClueBits, joining_clues, markup_clues, text_clues
from tablejob.html.headings cimport far_clues, heading_over, heading_title
from tablejob.html.page cimport Page, PageTable
from tablejob.html.purposes cimport PurposeBits
from tablejob.text.traits cimport TraitBits

cdef Py_ssize_t LONG_LINE, _LONGEST_TITLE, _LONGEST_NUMBERED, _LABEL, _MOST_LINES, _LATE, _OUTER
cdef Py_ssize_t _NEVER, _DECLARED, _UNJOINED
cdef ClueBits Clue
cdef PurposeBits Purpose
cdef TraitBits Trait


@cython.final
cdef class Candidates:
    cdef readonly list texts, clues
    cdef readonly Py_ssize_t n_adjacent
    cdef readonly bint is_certain
    cdef Page _page
    cdef Py_ssize_t _top, _heading, _passed, _lines, _below
    cdef Blocks _blocks
    cdef bint _is_over_heading

    @cython.locals(is_met=bint)
    cdef void _gather(self)

    @cython.locals(is_cell=bint)
    cdef int _add_heading(self, Py_ssize_t block, Py_ssize_t heading) except -1

    @cython.locals(is_top=bint)
    cdef Py_ssize_t _heading_clues(self, Py_ssize_t heading) except? -1

    @cython.locals(clues=Py_ssize_t)
    cdef void _add_line(self, Py_ssize_t block)

    @cython.locals(is_long=bint, is_aid=bint)
    cdef str _text_of(self, Py_ssize_t block)
    cdef bint _is_passed_unread(self, Py_ssize_t block) except -1
    cdef bint _is_long_caption(self, Py_ssize_t block) except -1

    @cython.locals(clues=Py_ssize_t, is_alike=bint)
    cdef Py_ssize_t _place_clues(self, Py_ssize_t block) except? -1
    cdef int _add_with_joins(self, Py_ssize_t block, str text, Py_ssize_t clues) except -1
    cdef int _settle(self, str text) except -1
    cdef int _add(self, str text, Py_ssize_t clues) except -1
