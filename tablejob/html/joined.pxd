cimport cython

from tablejob.core.style cimport StyleBits
from tablejob.html.elements cimport TagNumbers
from tablejob.html.markup cimport Markup
from tablejob.html.page cimport Page, PageTable

cdef StyleBits Style
cdef TagNumbers Tag
cdef Py_ssize_t _ABOVE, _BELOW


@cython.locals(number=Py_ssize_t, cell=Py_ssize_t)
cpdef Py_ssize_t rebuilt_row(
    Markup markup, Py_ssize_t row, list cells, Py_ssize_t colspan=*, list texts=*
) except? -1
cpdef int move_below(Markup markup, Py_ssize_t row) except -1


@cython.locals(cut=Py_ssize_t, is_borrowed=bint)
cpdef bytes html_of(PageTable table)
cdef Py_ssize_t _copied(Markup markup, Py_ssize_t cell, str text) except? -1


@cython.locals(row=Py_ssize_t)
cdef str _group(Page page, list rows)


@cython.locals(span=Py_ssize_t)
cdef str _cell(Page page, Py_ssize_t cell)
cdef str _written(dict attributes)
