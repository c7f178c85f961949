cimport cython

from tablejob.core.buffers cimport Buffer, hashed
from tablejob.core.vocabulary cimport Vocabulary
from tablejob.html.attributes cimport Attributes, declares, has_word, is_space, skip_spaces
from tablejob.html.elements cimport AttributeNumbers, MeaningBits
from tablejob.html.nodes cimport Dom

cdef AttributeNumbers Attribute
cdef MeaningBits Meaning
cdef Vocabulary _KNOWN
cdef Py_ssize_t _OPEN, _CLOSE, _SLASH, _COMMA, _POINT, _SEMICOLON, _HYPHEN, _LOW_LINE


@cython.final
cdef class ClassRules:
    cdef Dom _dom
    cdef list _unread
    cdef Buffer _css
    cdef dict _meanings

    @cython.locals(meaning=Py_ssize_t)
    cpdef Py_ssize_t meaning(self, Attributes attributes) except? -1
    cdef int _read_all(self) except -1

    @cython.locals(counts=bint, is_first=bint)
    cdef int _read_sheet(self, Buffer css) except -1
    cdef int _read_rule(
        self, Buffer css, Py_ssize_t start, Py_ssize_t opening, Py_ssize_t end, bint may_hide
    ) except -1

    @cython.locals(is_simple=bint)
    cdef void _read_selector(self, Buffer css, Py_ssize_t start, Py_ssize_t end, Py_ssize_t meaning)


cdef Py_ssize_t _meaning_of(Buffer css, Py_ssize_t start, Py_ssize_t end) except? -1
cdef bint _is_for_wide_screens(Buffer css, Py_ssize_t start, Py_ssize_t end) except -1
cdef bint _has(Buffer css, Py_ssize_t start, Py_ssize_t end, const unsigned char *word) except -1
cdef bint _is_of_name(Py_ssize_t byte) except -1
