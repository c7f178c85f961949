cimport cython

from tablejob.core.buffers cimport folded
from tablejob.core.cells cimport Cells
from tablejob.core.vocabulary cimport hash_of
from tablejob.text.traits cimport TraitBits

cdef TraitBits Trait
cdef bytes _FOLLOWING_BYTES, _CLASSES


cdef str _class_of(Py_ssize_t byte)


@cython.locals(traits=Py_ssize_t)
cpdef Py_ssize_t classify(Cells cells, Py_ssize_t cell)
