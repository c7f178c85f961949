cimport cython

from tablejob.core.buffers cimport Ints
from tablejob.core.features cimport Features
from tablejob.detect.moments cimport deviation, mean
from tablejob.detect.verdict cimport RowScores
from tablejob.html.page cimport PageTable


@cython.locals(line=Ints)
cpdef Features layout_features(PageTable table, RowScores scores, settings)


@cython.locals(line=Ints)
cdef Ints _sizes(list lines)
cdef double _mean_consistency(list lines) except? -1


@cython.locals(total=double)
cdef double _consistency(Ints lengths) except? -1
