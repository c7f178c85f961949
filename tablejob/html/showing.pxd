cimport cython

from tablejob.core.style cimport StretchKinds
from tablejob.html.attributes cimport Attributes
from tablejob.html.elements cimport AttributeNumbers, MeaningBits, RoleBits, TagNumbers
from tablejob.html.nodes cimport Dom

cdef StretchKinds Stretch
cdef int[::1] ROLES
cdef AttributeNumbers Attribute
cdef MeaningBits Meaning
cdef RoleBits Role
cdef TagNumbers Tag

cpdef bint is_unshown(Py_ssize_t tag, Attributes attributes) except -1
cpdef Py_ssize_t stretch_of(Py_ssize_t tag, Attributes attributes, Py_ssize_t meaning) except? -1


@cython.locals(before=Py_ssize_t)
cpdef Py_ssize_t place_in_formula(Dom dom, Py_ssize_t node) except? -1
cpdef Py_ssize_t shown_value(Attributes attributes) except? -1


@cython.locals(first=Py_ssize_t)
cpdef Py_ssize_t default_option(Dom dom, Py_ssize_t select, Attributes attributes) except? -1


@cython.locals(is_lifted=bint)
cdef Py_ssize_t _stretch_by_style(Attributes attributes) except? -1
