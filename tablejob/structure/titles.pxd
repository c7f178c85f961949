cimport cython

from tablejob.core.grid cimport Grid
from tablejob.core.style cimport StyleBits
from tablejob.structure.outline cimport reads_as_note

cdef StyleBits Style
cdef Py_ssize_t _LONGEST_TITLE


@cython.locals(heads_only_section=bint)
cpdef str title_of(Grid grid, outline, context)
cpdef list notes_of(outline, Grid grid, str title, after)
cdef bint _is_title_row(Grid grid, Py_ssize_t row, str text) except -1
cdef bint _is_control(Grid grid, Py_ssize_t row) except -1
cdef list _notes_below(lines)
