cimport cython

from tablejob.core.buffers cimport new_ints
from tablejob.detect.growing cimport Grower
from tablejob.detect.verdict cimport RowScores, Verdict
from tablejob.html.page cimport PageTable

cdef Py_ssize_t _SMALL_ROWS, _SMALL_CHARACTERS
cdef double _SURE


@cython.locals(verdict=Verdict, score=double)
cpdef list with_headers_joined(list tables, list verdicts, refused, settings, second_chance=*)


@cython.locals(table=PageTable, around=PageTable, is_small=bint)
cpdef list hosts_of_small_tables(list tables, refused)


@cython.locals(index=Py_ssize_t, verdict=Verdict, inner=Verdict, around=Py_ssize_t)
cpdef list without_overlaps(list tables, list verdicts)
cdef bint _is_small(PageTable table) except -1


@cython.locals(surer=bint)
cdef bint _outweighs(Verdict outer, Verdict inner) except -1
