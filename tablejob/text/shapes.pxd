from tablejob.core.cells cimport Cells


cpdef Py_ssize_t shape_length(Cells cells, Py_ssize_t cell)
cpdef Py_ssize_t letters_in(Cells cells, Py_ssize_t cell)
cpdef Py_ssize_t digits_in(Cells cells, Py_ssize_t cell)
cpdef Py_ssize_t signs_in(Cells cells, Py_ssize_t cell)
cpdef Py_ssize_t inner_colons_in(Cells cells, Py_ssize_t cell)
cdef Py_ssize_t _tally(Cells cells, Py_ssize_t cell, Py_ssize_t lowest_bit, Py_ssize_t bits)
