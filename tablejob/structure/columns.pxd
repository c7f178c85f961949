from tablejob.core.buffers cimport Ints
from tablejob.core.grid cimport Grid
from tablejob.text.classifier cimport Classifier
from tablejob.text.traits cimport TraitBits

cdef Py_ssize_t TEXTUAL
cdef TraitBits Trait

cpdef list first_header(list roles)
cpdef Ints rows_of_data(list roles)
cpdef list header_paths(list header, Py_ssize_t n_cols)
cpdef list path_of(texts)
cpdef list unique_names(list paths)
cpdef list key_columns(Grid grid, list roles, str kind, Py_ssize_t header_columns)
cdef str _name_of(list path, Py_ssize_t number)
cdef str _without_colon(str text)
cdef list _spread(list row, list lowest)
