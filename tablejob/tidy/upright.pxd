cimport cython

from tablejob.core.buffers cimport Ints
from tablejob.core.grid cimport Grid
from tablejob.structure.columns cimport path_of
from tablejob.tidy.data_rows cimport DataRows
from tablejob.tidy.logical_columns cimport LogicalColumn, logical_columns

cdef Py_ssize_t _MOST_HEADERS, _LONGEST_SECTION


@cython.locals(only_first=bint)
cpdef list upright_fields(Grid grid, DataRows data)
cdef list _shared_path(list paths)
cdef bint _agree_after_first(list headers) except -1
cdef int _make_sections(Grid grid, DataRows data, list shared) except -1


@cython.locals(column=LogicalColumn, field=LogicalColumn)
cdef list _by_header(Grid grid, DataRows data)
cdef Ints _zeros(Py_ssize_t size)
