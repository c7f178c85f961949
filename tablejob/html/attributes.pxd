cimport cython

from tablejob.core.buffers cimport Buffer, Ints, folded
from tablejob.core.vocabulary cimport Vocabulary
from tablejob.html.elements cimport AttributeNumbers
from tablejob.html.nodes cimport Dom

cdef Vocabulary ATTRIBUTES
cdef AttributeNumbers Attribute
cdef Py_ssize_t _SEMICOLON, _COLON, _HYPHEN, _PLUS, _ZERO, _NINE, _A, _Z, _MOST_DIGITS


@cython.final
cdef class Attributes:
    cdef Dom _dom
    cdef Py_ssize_t _node
    cdef Ints _ends
    cdef readonly Buffer data
    cdef readonly Ints kinds

    cpdef int read(self, Py_ssize_t node) except -1
    cdef int _read(self, Py_ssize_t node) except -1
    cpdef Py_ssize_t name_start(self, Py_ssize_t number) except? -1
    cpdef Py_ssize_t start(self, Py_ssize_t number) except? -1
    cpdef Py_ssize_t end(self, Py_ssize_t number) except? -1
    cpdef Py_ssize_t find(self, Py_ssize_t kind) except? -1
    cpdef str text(self, Py_ssize_t kind)
    cpdef Py_ssize_t key(self, Py_ssize_t number) except? -1
    cpdef bint value_is(self, Py_ssize_t number, const unsigned char *word) except -1

    @cython.locals(at=Py_ssize_t, digits=Py_ssize_t)
    cpdef Py_ssize_t leading_number(self, Py_ssize_t kind) except? -1
    cpdef bint hide_element(self) except -1
    cpdef bint style_sets(self, const unsigned char *name, const unsigned char *word) except -1
    cpdef dict to_dict(self)


@cython.locals(found=bint)
cpdef bint declares(
    Buffer css, Py_ssize_t start, Py_ssize_t end, const unsigned char *name,
    const unsigned char *word
) except -1
cpdef bint has_word(
    Buffer text, Py_ssize_t start, Py_ssize_t end, const unsigned char *word
) except -1
cpdef Py_ssize_t skip_spaces(Buffer text, Py_ssize_t at, Py_ssize_t end) except? -1
cpdef bint is_space(Py_ssize_t byte) except -1
cpdef Py_ssize_t lowered(Py_ssize_t byte) except? -1
cdef bint _goes_on(Buffer text, Py_ssize_t at, Py_ssize_t end) except -1
