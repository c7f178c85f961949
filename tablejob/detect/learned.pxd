cimport cython

from tablejob.core.features cimport Features
from tablejob.core.forest cimport Forest
from tablejob.detect.form_inputs cimport FormInputs
from tablejob.detect.lookalikes cimport lookalike
from tablejob.detect.nesting cimport hosts_of_small_tables, with_headers_joined, without_overlaps
from tablejob.detect.sample cimport Sample
from tablejob.detect.sampled_columns cimport uses_of
from tablejob.detect.table_features cimport features_of
from tablejob.detect.verdict cimport RowScores, Verdict
from tablejob.html.page cimport PageTable


@cython.final
cdef class LearnedDetector:
    cdef readonly dict models
    cdef Forest _forest
    cdef object _settings

    @cython.locals(sample=Sample)
    cpdef list judge(self, list tables, refused=*)
    cpdef double score(self, PageTable table) except? -1

    @cython.locals(score=double, is_genuine=bint)
    cdef Verdict _verdict(self, PageTable table, Sample sample)


cpdef list candidates(list tables, refused)
cpdef screened(PageTable table, Sample sample, RowScores scores)


@cython.locals(only_links=bint)
cdef bint _is_navigation_box(Features features) except -1
cdef str _reason(Features features)
