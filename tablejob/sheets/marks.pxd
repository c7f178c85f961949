cimport cython

from tablejob.core.buffers cimport Ints
from tablejob.core.cells cimport Cells
from tablejob.core.style cimport StyleBits
from tablejob.sheets.mark_bits cimport MarkBits
from tablejob.text.classifier cimport Classifier
from tablejob.text.shapes cimport digits_in
from tablejob.text.traits cimport TraitBits

cdef StyleBits Style
cdef Py_ssize_t STYLES, _LONGEST_CODE, _SHORTEST_SENTENCE
cdef MarkBits Mark
cdef TraitBits Trait

cpdef Ints marks_of_all(Classifier classifier)


@cython.locals(is_code=Py_ssize_t, is_sentence=Py_ssize_t)
cpdef Py_ssize_t marks_of(Classifier classifier, Py_ssize_t cell) except? -1


@cython.locals(is_marked=bint)
cdef bint _is_comment(Cells cells, Py_ssize_t cell) except -1
cpdef Py_ssize_t text_marks(Classifier classifier, str text, Py_ssize_t style=*) except? -1


@cython.locals(has_time=bint)
cdef bint _is_date_value(Cells cells, Py_ssize_t cell, Py_ssize_t traits) except -1
