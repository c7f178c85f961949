cimport cython

from tablejob.core.buffers cimport Ints, hashed
from tablejob.structure.value_types cimport TypedColumn
from tablejob.text.classifier cimport Classifier
from tablejob.text.traits cimport TraitBits

cdef TraitBits Trait
cdef Py_ssize_t _FIELDS, _RECORDS


@cython.locals(field=TypedColumn, is_leading=bint)
cpdef Py_ssize_t key_field(list fields, Ints sections, Classifier classifier) except? -1


@cython.locals(size=Py_ssize_t)
cdef bint _tells_apart(Ints cells, Ints sections, Classifier classifier) except -1
