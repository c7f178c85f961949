cimport cython

cdef Py_ssize_t MAX_HEADER_BYTES, SILENT_CUT

cpdef bint may_hold_document(record) except -1
cdef _response(record, syntax)
cdef _found_in(response, str source, Py_ssize_t limit, tally)


@cython.locals(has_range=bint)
cdef _document(response, bytes body, str kind, str source, bint truncated)
cdef _http_head(record, fields)
cdef Py_ssize_t _spare_bytes(record, Py_ssize_t body_start, headers) except? -1
cdef _claim(response)
cdef _timestamp(str text)
cdef str _digest(record)
