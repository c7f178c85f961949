cimport cython

from tablejob.detect.row_ratio cimport row_ratio
from tablejob.detect.simple_matching cimport rows_match, smallest_distance
from tablejob.html.page cimport PageTable


@cython.final
cdef class RowScores:
    cdef PageTable _table
    cdef Py_ssize_t _min_text_length
    cdef readonly object row_distance
    cdef readonly bint simple_matching

    cpdef double ratio(self) except? -1


@cython.final
cdef class Verdict:
    cdef readonly PageTable table
    cdef readonly RowScores scores
    cdef readonly double score
    cdef readonly str reason
    cdef readonly bint genuine

    cpdef Verdict overruled(self, str reason)
