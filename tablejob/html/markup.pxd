cimport cython

from tablejob.core.buffers cimport Buffer, Ints, new_ints, new_longs, widened, widened_longs
from tablejob.core.cells cimport Cells
from tablejob.core.texts cimport Texts
from tablejob.html.elements cimport TagNumbers
from tablejob.text.classifier cimport Classifier

cdef Py_ssize_t MOST_TAGS
cdef TagNumbers Tag


@cython.final
cdef class Markup:
    cdef readonly Cells cells
    cdef readonly Classifier classifier
    cdef readonly Buffer tags
    cdef readonly Ints depths
    cdef readonly Texts hrefs
    cdef readonly list tag_names
    cdef Py_ssize_t _cell_room, _row_room
    cdef readonly long long[::1] node, row_node
    cdef readonly int[::1] first_tag, end_tag, first_href, end_href, colspan, rowspan, written
    cdef readonly int[::1] linked, bold, scripts, hidden_inputs, clicked_inputs, tables, first_table
    cdef readonly int[::1] signature, first_cell, end_cell, row_first_tag, row_end_tag, section
    cdef readonly int[::1] group, row_signature
    cdef readonly Py_ssize_t row_count

    cpdef Py_ssize_t add_cell(
        self, Py_ssize_t start, Py_ssize_t length, Py_ssize_t style, Py_ssize_t look
    ) except? -1
    cpdef Py_ssize_t add_row(
        self, Py_ssize_t node, Py_ssize_t first_cell, Py_ssize_t section, Py_ssize_t group
    ) except? -1
    cpdef Py_ssize_t number_for(self, str tag_name) except? -1
    cpdef Py_ssize_t tag_of(self, Py_ssize_t cell) except? -1
    cpdef bint holds(self, Py_ssize_t cell, Py_ssize_t tag) except -1
    cpdef Py_ssize_t links_in(self, Py_ssize_t cell) except? -1
    cpdef bint stands_out(self, Py_ssize_t cell) except -1
    cpdef str text_of(self, Py_ssize_t cell)
    cpdef Py_ssize_t cells_in(self, Py_ssize_t row) except? -1

    @cython.locals(texts=Py_ssize_t)
    cpdef Py_ssize_t texts_in(self, Py_ssize_t row) except? -1
    cpdef bytes row_tags(self, Py_ssize_t row)
    cpdef Py_ssize_t row_size(self, Py_ssize_t row) except? -1
    cdef int _widen_cells(self, Py_ssize_t room) except -1
    cdef int _widen_rows(self, Py_ssize_t room) except -1
