cimport cython

from tablejob.core.buffers cimport Ints
from tablejob.core.features cimport Features
from tablejob.core.style cimport StyleBits
from tablejob.detect.cell_features cimport put_content, put_elements, put_links
from tablejob.detect.column_features cimport put_columns
from tablejob.detect.contents_and_uses cimport ContentKinds
from tablejob.detect.form_inputs cimport FormInputs
from tablejob.detect.list_features cimport put_lists
from tablejob.detect.lookalikes cimport days_of_month
from tablejob.detect.moments cimport deviation, mean
from tablejob.detect.row_distance cimport character_distance, tag_distance, tree_distance
from tablejob.detect.sample cimport Sample
from tablejob.detect.verdict cimport RowScores
from tablejob.html.elements cimport AttributeNumbers, TagNumbers, by_tag
from tablejob.html.page cimport PageTable

cdef StyleBits Style
cdef ContentKinds Content
cdef AttributeNumbers Attribute
cdef TagNumbers Tag
cdef Py_ssize_t _ROOM, _MOST_TAGS_FOR_DT, _FEW_WRAPPERS, _CONTENT, _MARGIN
cdef int[::1] _PLACES


@cython.locals(filled=Py_ssize_t)
cpdef Features features_of(
    PageTable table, Sample sample, RowScores scores, Ints uses, FormInputs inputs
)


@cython.locals(is_small=bint)
cdef int _put_row_similarity(Features out, Sample sample, RowScores scores) except -1


@cython.locals(row_spans=Py_ssize_t)
cdef int _put_layout(Features out, Sample sample, Py_ssize_t all_rows, Py_ssize_t filled) except -1
cdef int _put_declared(Features out, PageTable table) except -1
