cimport cython

from tablejob.core.buffers cimport Ints
from tablejob.core.grid cimport Grid
from tablejob.core.texts cimport Texts
from tablejob.structure.columns cimport key_columns, unique_names
from tablejob.structure.conventions cimport Conventions
from tablejob.structure.describe cimport Structure
from tablejob.structure.value_types cimport TypedColumn, settle_all
from tablejob.text.cell_values cimport CellValues
from tablejob.tidy.data_rows cimport DataRows
from tablejob.tidy.key cimport key_field
from tablejob.tidy.logical_columns cimport LogicalColumn
from tablejob.tidy.signs cimport SignJoiner, has_signs
from tablejob.tidy.turned cimport turned_fields
from tablejob.tidy.upright cimport upright_fields

cdef Py_ssize_t NUMBER, NO_KEY


@cython.final
cdef class Tidied:
    cdef readonly list fields
    cdef readonly Py_ssize_t n_records, key, empty, numeric
    cdef readonly Texts texts, values

    @cython.locals(column=TypedColumn)
    cpdef int fill(self, list columns, CellValues values) except -1


cpdef Tidied tidied(Structure structure, str language, Py_ssize_t usual_mark=*)
cdef Grid _with_signs_joined(Grid grid, CellValues values, DataRows data)


@cython.locals(column=LogicalColumn)
cdef list _naming_paths(list columns)
cdef list _full_path(LogicalColumn column)
cdef _field(str name, LogicalColumn column, TypedColumn typed)
