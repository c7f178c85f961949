cimport cython

from tablejob.core.buffers cimport Ints
from tablejob.html.markup cimport Markup


@cython.locals(between=double, smallest=double)
cpdef smallest_distance(Markup markup, Ints rows, distance)
cpdef bint rows_match(smallest, double max_row_distance) except -1
