cimport cython

from tablejob.core.buffers cimport Ints
from tablejob.core.features cimport Features
from tablejob.detect.contents_and_uses cimport ContentKinds
from tablejob.detect.form_inputs cimport FormInputs
from tablejob.detect.sample cimport Sample
from tablejob.html.elements cimport RoleBits, TagNumbers, by_tag
from tablejob.text.shapes cimport digits_in, inner_colons_in, shape_length, signs_in
from tablejob.text.traits cimport TraitBits

cdef ContentKinds Content
cdef int[::1] ROLES, _BLOCKS
cdef RoleBits Role
cdef TagNumbers Tag
cdef TraitBits Trait
cdef Py_ssize_t _LISTED_TAGS


@cython.locals(decimals=Py_ssize_t, capitals=Py_ssize_t, longest=Py_ssize_t, bold=Py_ssize_t)
cpdef int put_content(Features out, Sample sample, Py_ssize_t filled) except -1


@cython.locals(
    with_link=Py_ssize_t, linked=Py_ssize_t, plain=Py_ssize_t, lists=Py_ssize_t,
    plain_values=Py_ssize_t
)
cpdef int put_links(Features out, Sample sample, Py_ssize_t filled) except -1


@cython.locals(pictured=Py_ssize_t)
cpdef int put_elements(Features out, Sample sample, FormInputs inputs, Py_ssize_t filled) except -1


@cython.locals(mail=Py_ssize_t)
cdef int _put_addresses(Features out, Sample sample, Py_ssize_t links, Py_ssize_t filled) except -1
cdef bint _is_plain(Sample sample, Py_ssize_t place) except -1


@cython.locals(plain=Py_ssize_t)
cdef bint _ends_in_links(Sample sample) except -1


@cython.locals(rows=Py_ssize_t, plain=Py_ssize_t)
cdef Py_ssize_t _rows_of_links(Sample sample) except? -1
cdef Py_ssize_t _count_tags(Sample sample, int[::1] bits_by_tag, Py_ssize_t bit) except? -1
