cimport cython

from tablejob.core.buffers cimport Ints, folded, hashed, new_ints
from tablejob.core.cells cimport Cells
from tablejob.core.grid cimport Grid
from tablejob.core.style cimport StyleBits
from tablejob.structure.binning cimport share
from tablejob.text.characters cimport bits_of, code_at
from tablejob.text.classifier cimport Classifier
from tablejob.text.traits cimport CharacterBits, TraitBits

cdef Py_ssize_t SHOWN_STYLES, BANNER, CORNER, FULL, GAPS, LONE, LONE_FIRST, MOST_COLUMNS, SPANNER
cdef Py_ssize_t NUMERIC, ROW_TRAITS, _PICTURE_KEY, _NOT_OWN
cdef StyleBits Style
cdef CharacterBits Character
cdef TraitBits Trait


@cython.final
cdef class Profile:
    cdef readonly Grid grid
    cdef readonly Cells cells
    cdef readonly Classifier classifier
    cdef readonly Ints rows, columns
    cdef Ints _first_texts
    cdef readonly Py_ssize_t height, width
    cdef readonly int[::1] traits, styles, keys, forms, patterns, row_keys

    cpdef Py_ssize_t cell(self, Py_ssize_t y, Py_ssize_t x) except? -1
    cpdef Py_ssize_t traits_at(self, Py_ssize_t y, Py_ssize_t x) except? -1
    cpdef Py_ssize_t style_at(self, Py_ssize_t y, Py_ssize_t x) except? -1
    cpdef Py_ssize_t key_at(self, Py_ssize_t y, Py_ssize_t x) except? -1
    cpdef Py_ssize_t length_at(self, Py_ssize_t y, Py_ssize_t x) except? -1
    cpdef str text_at(self, Py_ssize_t y, Py_ssize_t x)
    cpdef bint is_currency(self, Py_ssize_t y, Py_ssize_t x) except -1
    cpdef bint is_lone(self, Py_ssize_t y) except -1
    cpdef Py_ssize_t distinct_texts(self, Py_ssize_t y, Py_ssize_t first) except? -1
    cdef int _choose_lines(self) except -1

    @cython.locals(is_picture=bint)
    cdef bint _is_filled(self, Py_ssize_t y, Py_ssize_t col) except -1
    cdef int _fill(self) except -1

    @cython.locals(bits=Py_ssize_t)
    cdef int _mark_span(self, Py_ssize_t at) except -1

    @cython.locals(own=Py_ssize_t, others=Py_ssize_t, numbers=Py_ssize_t)
    cdef int _sum_up(self, Py_ssize_t y) except -1

    @cython.locals(is_lone=bint)
    cdef Py_ssize_t _form(self, Py_ssize_t y, Py_ssize_t own) except? -1
    cpdef Py_ssize_t first_own_traits(self, Py_ssize_t y) except? -1
