cimport cython

from tablejob.core.grid cimport Grid, check_text
from tablejob.core.stopwatch cimport Stopwatch
from tablejob.detect.verdict cimport Verdict
from tablejob.html.icons cimport label_icons
from tablejob.html.joined cimport html_of
from tablejob.html.layout cimport check_size
from tablejob.html.links cimport Resolver
from tablejob.html.page cimport Page, PageTable
from tablejob.pipeline.describing cimport described
from tablejob.pipeline.found cimport Found
from tablejob.pipeline.page_context cimport context_of
from tablejob.signals.furniture cimport Furniture
from tablejob.signals.page_facts cimport page_facts
from tablejob.structure.conventions cimport regional_mark

cdef Py_ssize_t _LONGEST_OF_PAGE


@cython.final
cdef class _PageResult:
    cdef readonly Py_ssize_t tables, leaves
    cdef readonly bint is_skipped
    cdef readonly list reasons, kept
    cdef readonly dict refused


@cython.final
cdef class PageSteps:
    cdef bint _lean, _only_grids
    cdef object _settings, _structure, _detector
    cdef readonly dict models

    @cython.locals(stopwatch=Stopwatch, result=_PageResult)
    cpdef list tables(self, document, tally)
    cpdef Found described(self, bytes html, str language)

    @cython.locals(verdict=Verdict)
    cpdef _PageResult read(self, document, Stopwatch stopwatch, Page page)

    @cython.locals(max_slots=Py_ssize_t, table=PageTable)
    cdef int _refuse_oversized(self, list tables, _PageResult result) except -1
    cdef Found _found(
        self, Verdict verdict, Resolver resolver, Furniture furniture, dict of_page,
        Stopwatch stopwatch
    )
    cdef dict _described(self, PageTable table, Grid grid, str language)


cpdef _PageResult _read(PageSteps steps, document, Stopwatch stopwatch, Page page)
cdef int _count(_PageResult result, tally) except -1
cdef int _add_surroundings(dict values, PageTable table) except -1
cdef dict _of_page(Page page, document)
