cimport cython

from tablejob.core.cells cimport Cells
from tablejob.core.grid cimport Grid
from tablejob.text.cell_values cimport CellValues
from tablejob.text.notation cimport NotationBits
from tablejob.text.traits cimport TraitBits

cdef Py_ssize_t DATE, NUMBER, WITH_UNIT, _AT, _ZERO, _NINE, _POINT, _COLON, _SPACE, _DASH, _OPEN
cdef Py_ssize_t _CLOSE, _SLASH, _FEWEST_DIGITS, _HEADER_ROWS, _AMOUNT
cdef NotationBits Notation
cdef TraitBits Trait

cpdef list personal_data(Grid grid, CellValues values)


@cython.locals(points=Py_ssize_t)
cdef bint _may_hold_any(Cells cells, Py_ssize_t cell) except -1
cdef bint _is_headed_phone(Grid grid, Py_ssize_t col) except -1


@cython.locals(is_label=bint)
cdef bint _names_phone(CellValues values, Py_ssize_t cell) except -1
