cimport cython

from tablejob.core.buffers cimport Buffer, folded
from tablejob.core.cells cimport Cells
from tablejob.core.style cimport StyleBits
from tablejob.text.classifier cimport Classifier
from tablejob.text.dates cimport DateReader
from tablejob.text.notation cimport NotationBits
from tablejob.text.numbers cimport NumberReader
from tablejob.text.scanner cimport Scanner
from tablejob.text.traits cimport CharacterBits, TraitBits
from tablejob.text.unit_names cimport take_sign_of_unit
from tablejob.text.wording cimport mark_traits

cdef StyleBits Style
cdef Py_ssize_t BOOLEAN, DATE, NUMBER, _LONGEST_VALUE, _LONGEST_SIGNS, _LONGEST_WHOLE, _MOST_MARKS
cdef Py_ssize_t _STAR, _OPEN, _CLOSE, _OPEN_SQUARE, _CLOSE_SQUARE, _POINT, _COMMA, _T, _DAGGER
cdef Py_ssize_t _DOUBLE_DAGGER
cdef NotationBits Notation
cdef CharacterBits Character
cdef TraitBits Trait


@cython.final
cdef class CellValues:
    cdef readonly Classifier classifier
    cdef readonly Cells cells
    cdef Scanner _scanner
    cdef NumberReader _numbers
    cdef DateReader _dates

    cpdef Py_ssize_t notation(self, Py_ssize_t cell) except? -1

    @cython.locals(has_order=bint)
    cpdef int write(self, Py_ssize_t cell, bint is_second_way, Buffer out) except -1
    cpdef str unit(self, Py_ssize_t cell)
    cdef Py_ssize_t _read(self, Py_ssize_t cell) except? -1

    @cython.locals(notation=Py_ssize_t, is_whole=bint)
    cdef Py_ssize_t _read_stored(self, Py_ssize_t cell) except? -1
    cdef Py_ssize_t _read_mark(self, Py_ssize_t traits) except? -1
    cdef Py_ssize_t _read_signs(self) except? -1
    cdef int _keep_unit(self, Py_ssize_t cell) except -1
    cdef bint _may_have_signs(self, Py_ssize_t cell) except -1
    cdef Py_ssize_t _load(self, Py_ssize_t cell) except? -1
