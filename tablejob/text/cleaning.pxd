cimport cython

from tablejob.core.cells cimport Cells
from tablejob.core.style cimport StretchKinds

cdef StretchKinds Stretch
cdef Py_ssize_t _PLAIN

cpdef list pieces_of(Cells cells, Py_ssize_t cell)
cpdef str clean_text(list pieces, set recurring, bint has_powers=*)
cpdef str tidily_spaced(str text)
cpdef str clean_line(Cells cells, Py_ssize_t cell)


@cython.locals(is_twin=bint)
cdef str _kept_of(Py_ssize_t kind, str text, str shown, set recurring)
cdef list _plain_pieces(str text)
