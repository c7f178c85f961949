cimport cython

from tablejob.core.buffers cimport Ints
from tablejob.core.grid cimport Grid
from tablejob.structure.columns cimport header_paths
from tablejob.structure.describe cimport Structure
from tablejob.text.classifier cimport Classifier
from tablejob.text.traits cimport TraitBits

cdef Py_ssize_t TEXTUAL
cdef TraitBits Trait


@cython.final
cdef class DataRows:
    cdef Grid _grid
    cdef Classifier _classifier
    cdef readonly Ints rows, sections, headers
    cdef readonly list paths
    cdef dict _known

    cpdef Ints under(self, Py_ssize_t header)

    @cython.locals(section=Py_ssize_t)
    cdef int _read(self, Structure structure) except -1

    @cython.locals(is_banner=bint, leads_in=bint)
    cdef Py_ssize_t _heading_in(self, Py_ssize_t row, str role) except? -1
    cdef Py_ssize_t _number_of(self, list header) except? -1


cdef _key_of(list paths)
