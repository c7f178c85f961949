cimport cython

from tablejob.core.buffers cimport Ints, new_ints
from tablejob.core.cells cimport Cells
from tablejob.detect.contents cimport content_of
from tablejob.html.markup cimport Markup
from tablejob.text.shapes cimport shape_length

cdef Py_ssize_t MOST_TAGS, _MOST_ROWS, _MOST_CELLS_A_ROW, _SHAPE_CHARACTERS


@cython.final
cdef class Sample:
    cdef readonly Markup markup
    cdef readonly Cells texts
    cdef readonly Ints rows, counts, textless, regular, cells, kinds
    cdef readonly Py_ssize_t width, end, all_tags
    cdef readonly int[::1] tags

    cpdef str take(self, Ints rows)
    cpdef Py_ssize_t text_cell(self, Py_ssize_t place) except? -1
    cpdef Py_ssize_t length(self, Py_ssize_t place) except? -1
    cpdef bint is_linked(self, Py_ssize_t place) except -1
    cpdef bint is_bold(self, Py_ssize_t place) except -1

    @cython.locals(found=Py_ssize_t)
    cpdef Py_ssize_t count(self, Py_ssize_t kind, Py_ssize_t start, Py_ssize_t end) except? -1
    cpdef Py_ssize_t body_top(self) except? -1

    @cython.locals(widest=Py_ssize_t)
    cdef Py_ssize_t _choose_rows(self, Ints rows) except? -1
    cdef int _choose_cells(self) except -1
    cdef Py_ssize_t _width_of(self, Py_ssize_t number) except? -1

    @cython.locals(times=Py_ssize_t)
    cdef Py_ssize_t _commonest_width(self) except? -1
    cdef int _add_cells(self, Py_ssize_t row) except -1
    cdef int _count_tags(self) except -1
    cdef int _add_tags(self, Py_ssize_t first, Py_ssize_t end) except -1
