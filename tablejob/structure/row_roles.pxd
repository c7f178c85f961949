from tablejob.structure.crf cimport Crf
from tablejob.structure.profile cimport Profile
from tablejob.structure.row_features cimport row_features
from tablejob.text.traits cimport TraitBits

cdef TraitBits Trait

cpdef list row_roles(Profile profile, Crf crf)
cdef bint _has_blank_corner(Profile profile) except -1
