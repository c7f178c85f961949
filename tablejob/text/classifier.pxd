cimport cython

from tablejob.core.buffers cimport folded, hashed
from tablejob.core.cells cimport Cells
from tablejob.text.characters cimport bits_of, code_at, plain_code, start_before
from tablejob.text.scanner cimport Scanner
from tablejob.text.shapes cimport add_shape
from tablejob.text.sorts cimport sort_of_figures
from tablejob.text.traits cimport CharacterBits, TraitBits
from tablejob.text.wording cimport is_note, mark_traits, outline_traits, vocabulary_traits

cdef CharacterBits Character
cdef TraitBits Trait
cdef Py_ssize_t _LONG_BYTES, _SENTENCE_BYTES, _LINE_BREAK, _SPACE, _POINT, _COLON, _UNCLEAN


@cython.final
cdef class Classifier:
    cdef readonly Cells cells
    cdef readonly Scanner scanner

    cpdef Py_ssize_t traits(self, Py_ssize_t cell) except? -1
    cpdef Py_ssize_t traits_of(self, str text) except? -1

    @cython.locals(traits=Py_ssize_t)
    cdef Py_ssize_t _read(self, Py_ssize_t cell) except? -1

    @cython.locals(traits=Py_ssize_t)
    cdef Py_ssize_t _read_whole(self, Py_ssize_t cell) except? -1
    cdef Py_ssize_t _wording(self, Py_ssize_t cell, Py_ssize_t traits) except? -1
    cdef bint _is_clock(self) except -1


cpdef Classifier text_classifier()
