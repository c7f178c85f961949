cimport cython

from tablejob.core.buffers cimport Buffer, hashed
from tablejob.core.vocabulary cimport Vocabulary
from tablejob.html.attributes cimport Attributes, has_word, lowered
from tablejob.html.elements cimport AttributeNumbers, TagNumbers
from tablejob.html.page cimport Page
from tablejob.signals.furniture cimport Furniture

cdef Vocabulary DECLARED
cdef Py_ssize_t LICENSE, MODIFIED, PUBLISHED
cdef AttributeNumbers Attribute
cdef TagNumbers Tag

cpdef dict page_facts(Page page, Furniture furniture, str base)
cdef int _read_named(Attributes attributes, dict said, dict of_items) except -1


@cython.locals(is_common=bint, is_declared=bint)
cdef list _linked_licences(Page page, Furniture furniture)
cdef bint _has_license(Attributes attributes, Py_ssize_t rel) except -1


@cython.locals(at=Py_ssize_t)
cdef bint _leads_to_commons(Attributes attributes, Py_ssize_t href) except -1
cdef str _linked_data_in(Page page, Py_ssize_t script)
