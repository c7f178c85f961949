cimport cython

from tablejob.html.candidates cimport Candidates
from tablejob.html.elements cimport TagNumbers
from tablejob.html.page cimport PageTable

cdef TagNumbers Tag

cpdef context_of(PageTable table, str language)
cpdef str caption_of(PageTable table)


@cython.locals(is_caption=bint)
cdef str _caption_below(PageTable table)
