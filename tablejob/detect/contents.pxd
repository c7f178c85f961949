from tablejob.detect.contents_and_uses cimport ContentKinds
from tablejob.html.elements cimport RoleBits, TagNumbers, by_tag
from tablejob.html.markup cimport Markup
from tablejob.text.shapes cimport digits_in, letters_in, shape_length
from tablejob.text.traits cimport TraitBits

cdef ContentKinds Content
cdef int[::1] ROLES, _PICTURES
cdef RoleBits Role
cdef TagNumbers Tag
cdef TraitBits Trait
cdef Py_ssize_t _PROSE_LENGTH

cpdef Py_ssize_t content_of(Markup markup, Py_ssize_t cell) except? -1
cpdef Py_ssize_t text_content(Markup markup, Py_ssize_t cell) except? -1
cpdef bint is_numeric(Py_ssize_t kind) except -1
