cimport cython

from tablejob.core.buffers cimport Buffer, Ints
from tablejob.core.cells cimport Cells
from tablejob.core.style cimport StretchKinds
from tablejob.html.spacing cimport LineWriter
from tablejob.text.characters cimport bits_of, code_at, start_before
from tablejob.text.traits cimport CharacterBits

cdef StretchKinds Stretch
cdef CharacterBits Character
cdef Py_ssize_t _LONGEST_LABEL, _LONGEST_MARK, _LOOK_BACK, _SPACE, _OPEN_SQUARE


@cython.final
cdef class StretchWriter:
    cdef Ints _stretches, _starts
    cdef Buffer _text
    cdef LineWriter _writer
    cdef Py_ssize_t _first
    cdef bint _is_at_edge

    cpdef int begin(self) except -1
    cpdef int forget(self) except -1
    cpdef int open(self, Py_ssize_t kind) except -1

    @cython.locals(start=Py_ssize_t, is_note=bint)
    cpdef void close(self, Py_ssize_t kind, bint holds_link)
    cpdef int before_text(self, Buffer raw) except -1
    cdef bint _ends_raised(self) except -1
    cdef void _part_digits(self, Buffer raw)
    cdef int _add(self, Py_ssize_t kind, Py_ssize_t start) except -1
    cdef bint _runs_into_number(self, Py_ssize_t start) except -1
    cdef int _raise_last(self) except -1


cdef bint _stands_apart(Py_ssize_t kind) except -1
cdef bint _is_digit_at(Buffer text, Py_ssize_t at) except -1
