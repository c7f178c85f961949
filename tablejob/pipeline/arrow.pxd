cimport cython

from tablejob.core.buffers cimport Buffer, Ints
from tablejob.core.texts cimport Texts
from tablejob.html.links cimport Links
from tablejob.pipeline.found cimport Found
from tablejob.tidy.tidying cimport Tidied

cdef Py_ssize_t NO_KEY


@cython.final
cdef class _Grids:
    cdef Texts _texts
    cdef Ints _row_ends, _table_ends

    cpdef int add(self, Texts texts, Py_ssize_t n_rows, Py_ssize_t n_cols) except -1
    cpdef to_arrow(self, bint empty_is_null)


cpdef as_arrow(results)


@cython.locals(values=dict)
cdef _column(list rows, str name, kind)


@cython.locals(found=Found)
cdef _cells(list tables)


@cython.locals(tidy=Tidied)
cdef _tidy(list views)


@cython.locals(found=Found, field=Ints)
cdef _spans(list tables)


@cython.locals(found=Found)
cdef _links(list tables)
cdef Ints _offsets()
cdef _numbers(Ints values)
cdef Buffer _filled(Texts texts)
cdef _strings(Texts texts, Buffer valid=*)
cdef _lists(Ints ends, items)
cdef _records(str column, list fields)
