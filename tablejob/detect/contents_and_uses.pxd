cimport cython


@cython.final
cdef class ContentKinds:
    cdef readonly Py_ssize_t EMPTY, ICON, FIELD, SYMBOL, NUMBER, MEASURE, MIXED, WORDS, PROSE


@cython.final
cdef class ColumnUses:
    cdef readonly Py_ssize_t NOTHING, FIELDS, ICONS, MARKERS, SERIALS, TICKS, VALUES
