cimport cython

from tablejob.core.buffers cimport Ints
from tablejob.core.style cimport StyleBits
from tablejob.structure.body cimport Body, BodyColumn
from tablejob.text.traits cimport TraitBits

cdef StyleBits Style
cdef Py_ssize_t NAMING, NUMERIC, SORTS, TEXTUAL, _NO_VALUE, _MOST_COLUMNS
cdef TraitBits Trait


@cython.locals(count=Py_ssize_t)
cpdef Py_ssize_t label_columns(Body body, str kind) except? -1


@cython.locals(first=BodyColumn, column=BodyColumn, is_named=bint)
cpdef bint is_sideways(Body body, str kind, Py_ssize_t labels) except -1


@cython.locals(is_long=bint, is_alike=bint)
cdef bint _lists_amounts(Body body) except -1
cdef bint _may_be_attributes(Body body, BodyColumn first, list values) except -1


@cython.locals(is_header=bint, names_attributes=bint)
cdef bint _announces_attributes(Body body, BodyColumn first) except -1
cdef bint _is_marked(BodyColumn column) except -1


@cython.locals(first=BodyColumn, column=BodyColumn, filled=Py_ssize_t, figures=Py_ssize_t)
cdef bint _is_stub(Body body) except -1


@cython.locals(grouped=Py_ssize_t, column=BodyColumn, changed=Py_ssize_t, filled=Py_ssize_t)
cdef bint _is_subdivided(list outer, BodyColumn inner, str kind) except -1
cdef Py_ssize_t _shape(BodyColumn column, Py_ssize_t number) except? -1


@cython.locals(pairs=Py_ssize_t, alike=Py_ssize_t)
cdef double _likeness(
    Ints shapes, Py_ssize_t lines, Py_ssize_t line_step, Py_ssize_t length, Py_ssize_t step
) except? -1
