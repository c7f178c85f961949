cimport cython

from tablejob.core.buffers cimport Buffer
from tablejob.core.grid cimport Grid
from tablejob.text.classifier cimport Classifier
from tablejob.text.traits cimport TraitBits

cdef TraitBits Trait
cdef Py_ssize_t _TABLE_BYTES, _ALL_BYTES, _MOST_SLOTS, _SPACE

cpdef str text_language(Grid grid, context)


@cython.locals(end=Py_ssize_t)
cdef Buffer _words_of(Grid grid)
