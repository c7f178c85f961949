cimport cython

from tablejob.core.buffers cimport Ints
from tablejob.core.grid cimport Grid
from tablejob.structure.columns cimport path_of
from tablejob.tidy.data_rows cimport DataRows
from tablejob.tidy.logical_columns cimport LogicalColumn, logical_columns


@cython.locals(record=LogicalColumn)
cpdef list turned_fields(Grid grid, DataRows data, Py_ssize_t labels, list keys)
cdef list _paired(Grid grid, DataRows data, list keys)
cdef str _section_of(Grid grid, DataRows data, Py_ssize_t place)
cdef list _of_header(Grid grid, list records, list corner)
