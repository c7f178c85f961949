cimport cython

from tablejob.core.style cimport StyleBits
from tablejob.structure.body cimport Body, BodyColumn
from tablejob.structure.crf cimport Crf
from tablejob.structure.kind_features cimport filled_columns, kind_features
from tablejob.text.traits cimport TraitBits

cdef StyleBits Style
cdef Py_ssize_t TEXTUAL
cdef TraitBits Trait


@cython.locals(first=BodyColumn, has_keys=bint, has_rows=bint)
cpdef str kind_of(Body body, Crf crf)


@cython.locals(keys=BodyColumn, values=BodyColumn, are_heads=bint)
cdef bint _is_set_as_pairs(Body body, list columns) except -1
