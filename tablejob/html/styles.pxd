cimport cython

from tablejob.core.buffers cimport Buffer, byte_set, hashed
from tablejob.core.style cimport StyleBits
from tablejob.html.attributes cimport Attributes, is_space, skip_spaces
from tablejob.html.elements cimport AttributeNumbers, by_tag

cdef StyleBits Style
cdef AttributeNumbers Attribute
cdef Py_ssize_t _BORDERS, _LONGEST_VALUE, _COLON, _SEMICOLON, _ZERO, _SIX, _NINE, _SPACE, _A, _Z
cdef int[::1] _STARTS_HINT, _STARTS_COUNT, _STARTS_SIZE


@cython.final
cdef class Styling:
    cdef readonly Py_ssize_t style, look
    cdef Buffer _value

    cpdef int begin(self, Py_ssize_t style, Py_ssize_t look) except -1
    cpdef int add_style(self, Py_ssize_t style) except -1
    cpdef int add_all(self, Attributes attributes) except -1

    @cython.locals(size=Py_ssize_t)
    cpdef int add(self, Attributes attributes, Py_ssize_t number, bint shapes_look) except -1


@cython.locals(heads=bint)
cdef Py_ssize_t _plain_style(Buffer value, Py_ssize_t kind) except? -1
cdef Py_ssize_t _class_style(Buffer names) except? -1


@cython.locals(is_head=bint)
cdef bint _calls_header(Buffer names, Py_ssize_t at) except -1
cdef Py_ssize_t _css_style(Buffer css) except? -1


@cython.locals(is_heavy=bint)
cdef Py_ssize_t _declared(Buffer css, Py_ssize_t name_end, Py_ssize_t value) except? -1


@cython.locals(is_margin=bint)
cdef bint _indents(Buffer css, Py_ssize_t name_end) except -1
cdef Py_ssize_t _borders(Buffer css, Py_ssize_t name_end) except? -1
cdef Py_ssize_t _alignment(Buffer value, Py_ssize_t at) except? -1


@cython.locals(is_bare=bint)
cdef Py_ssize_t _fill(Buffer value, Py_ssize_t at) except? -1


@cython.locals(at=Py_ssize_t)
cdef Py_ssize_t _class_look(Buffer names, Py_ssize_t look) except? -1
cdef Py_ssize_t _counting_word(Buffer names, Py_ssize_t at) except? -1


@cython.locals(name=Py_ssize_t)
cdef Py_ssize_t _look_without_sizes(Buffer css, Py_ssize_t look) except? -1
cdef Py_ssize_t _name_end(Buffer css, Py_ssize_t colon) except? -1
cdef bint _has(Buffer text, Py_ssize_t at, const unsigned char *word) except -1
cdef bint _ends(Buffer text, Py_ssize_t end, const unsigned char *word) except -1
