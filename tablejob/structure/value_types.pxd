cimport cython

from tablejob.core.buffers cimport Buffer, Ints
from tablejob.structure.column_tally cimport ColumnTally
from tablejob.structure.conventions cimport Conventions, prevailing
from tablejob.text.cell_values cimport CellValues
from tablejob.text.notation cimport NotationBits

cdef Py_ssize_t FIRST_WAY, SECOND_WAY, UNSETTLED, BOOLEAN, DATE, NUMBER, WITH_UNIT, _FOR_A_WORD_UNIT
cdef NotationBits Notation


@cython.final
cdef class TypedColumn:
    cdef readonly Ints cells
    cdef readonly str type
    cdef readonly ColumnTally tally
    cdef CellValues _values
    cdef str _name
    cdef Py_ssize_t _way, _unit_key, _wanted, _units
    cdef bint _takes_bare, _is_torn

    cpdef int show(self, Conventions conventions) except -1
    cpdef int settle(self, Conventions conventions) except -1

    @cython.locals(is_open=bint, has_point=bint, units=Py_ssize_t)
    cpdef int take_as(self, str value_type, Conventions conventions) except -1
    cpdef str plain_type(self)

    @cython.locals(has_unit=bint)
    cpdef str unit(self)
    cpdef int write_value(self, Py_ssize_t cell, Buffer out, bint any_stored) except -1
    cdef bint _has_value(self, Py_ssize_t cell, Py_ssize_t notation) except -1

    @cython.locals(fitting=Py_ssize_t, is_guess=bint, is_other_money=Py_ssize_t)
    cdef bint _fits(self, Py_ssize_t wanted, Py_ssize_t units, bint takes_bare) except -1

    @cython.locals(is_headed=bint)
    cdef str _number_type(self, Conventions conventions)

    @cython.locals(is_mark=bint, has_fraction=Py_ssize_t)
    cdef str _whole_or_not(self)
    cdef bint _opens_in_percent(self) except -1

    @cython.locals(is_large=bint)
    cdef int _choose_mark(self, Conventions conventions) except -1
    cdef int _choose_order(self, Conventions conventions) except -1
    cdef bint _is_in_euros(self) except -1
    cdef bint _are_amounts(self, Conventions conventions) except -1
    cdef bint _counts_past_nine(self) except -1


@cython.locals(column=TypedColumn)
cpdef int settle_all(list columns, Conventions conventions) except -1
