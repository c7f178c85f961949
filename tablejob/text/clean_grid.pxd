cimport cython

from tablejob.core.buffers cimport Ints
from tablejob.core.cells cimport Cells
from tablejob.core.grid cimport Grid
from tablejob.core.style cimport StretchKinds, StyleBits
from tablejob.text.classifier cimport Classifier
from tablejob.text.cleaning cimport clean_text, pieces_of
from tablejob.text.traits cimport TraitBits

cdef StretchKinds Stretch
cdef StyleBits Style
cdef TraitBits Trait
cdef Py_ssize_t _HEADER_ROWS


@cython.final
cdef class _Column:
    cdef Grid _grid
    cdef Classifier _classifier
    cdef Cells _cells
    cdef Py_ssize_t _col
    cdef Ints _own

    cpdef int clean(self, dict replaced) except -1
    cdef dict _read(self)
    cdef set _recurring(self, dict pieces)

    @cython.locals(bare=Py_ssize_t, powers=Py_ssize_t)
    cdef bint _has_powers(self, dict pieces) except -1

    @cython.locals(labelled=Py_ssize_t)
    cdef str _repeated_label(self)
    cdef bint _is_header(self, str text) except -1
    cdef str _said_by_icon(self, Py_ssize_t cell, str text)


cpdef Grid cleaned(Grid grid)


@cython.locals(leading=Py_ssize_t)
cdef bint _needs_cleaning(Grid grid, Classifier classifier, Py_ssize_t col) except -1
cdef bint _is_marked(Cells cells, Classifier classifier, Py_ssize_t cell) except -1
cdef str _leading_text(Cells cells, Py_ssize_t cell)
