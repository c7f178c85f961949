cimport cython

from tablejob.core.buffers cimport new_ints
from tablejob.structure.profile cimport Profile
from tablejob.text.traits cimport TraitBits

cdef Py_ssize_t TEXTUAL
cdef TraitBits Trait


@cython.locals(are_keys=bint, are_mixed=bint, merged=Py_ssize_t)
cpdef bint is_form(Profile profile) except -1
