cimport cython

from tablejob.core.buffers cimport Ints
from tablejob.core.grid cimport Grid
from tablejob.structure.body cimport Body
from tablejob.structure.columns cimport first_header, header_paths, rows_of_data, unique_names
from tablejob.structure.conventions cimport Conventions
from tablejob.structure.declared cimport Declared
from tablejob.structure.kinds cimport kind_of
from tablejob.structure.orientation cimport is_sideways, label_columns
from tablejob.structure.profile cimport Profile
from tablejob.structure.row_roles cimport row_roles
from tablejob.structure.titles cimport notes_of, title_of
from tablejob.structure.value_types cimport TypedColumn, settle_all
from tablejob.text.cell_values cimport CellValues
from tablejob.text.clean_grid cimport cleaned


@cython.final
cdef class Structure:
    cdef readonly Grid grid
    cdef readonly CellValues values
    cdef readonly object outline
    cdef readonly list row_roles, columns, label_links, notes
    cdef readonly str kind, title
    cdef readonly Py_ssize_t header_columns
    cdef readonly bint sideways

    cpdef dict by_column(self)


@cython.locals(labels=Py_ssize_t, header_columns=Py_ssize_t)
cpdef Structure describe(Grid grid, model, context, list roles=*, Py_ssize_t usual_mark=*)
cpdef Ints cells_in(Grid grid, Ints rows, Py_ssize_t col)
cdef _outline(grid, list roles)
cdef list _columns(Grid grid, CellValues values, list roles, Conventions conventions)
