cimport cython

from tablejob.core.buffers cimport Ints
from tablejob.core.grid cimport Grid
from tablejob.core.hashes cimport content_hash
from tablejob.core.texts cimport Texts
from tablejob.html.links cimport Links
from tablejob.tidy.tidying cimport Tidied

cdef Py_ssize_t _BYTES_A_ROW


@cython.final
cdef class Found:
    cdef readonly dict values
    cdef readonly Links links
    cdef readonly Tidied tidy
    cdef readonly Py_ssize_t n_rows, n_cols
    cdef readonly Ints spans
    cdef readonly Texts cells

    cpdef Py_ssize_t size(self) except? -1


cdef Texts _slot_texts(Grid grid)
cdef Py_ssize_t _size_of(value) except? -1
