cimport cython

from tablejob.core.buffers cimport Ints
from tablejob.text.cell_values cimport CellValues
from tablejob.text.notation cimport NotationBits

cdef Py_ssize_t BOOLEAN, DATE, NUMBER, WITH_UNIT
cdef NotationBits Notation


@cython.final
cdef class ColumnTally:
    cdef CellValues _values
    cdef Ints _cells
    cdef readonly Py_ssize_t present, booleans, numbers, dates, bracketed, points, commas, day_first
    cdef readonly Py_ssize_t month_first, open_points, open_commas, seen, unit_cell
    cdef Py_ssize_t _unit_lead, _word, _word_lead

    @cython.locals(placeholders=Py_ssize_t)
    cpdef bint is_enough(self, Py_ssize_t fitting) except -1
    cdef int _count(self) except -1
    cdef int _count_number(self, Py_ssize_t cell, Py_ssize_t notation) except -1
    cdef int _vote_for_word(self, Py_ssize_t key) except -1
