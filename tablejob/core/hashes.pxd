from tablejob.core.buffers cimport Buffer
from tablejob.core.texts cimport Texts

cdef Py_ssize_t _QUOTE, _BACKSLASH, _SPACE, _COMMA, _OPEN, _CLOSE, _CHUNK_BYTES

cpdef str content_hash(Texts cells, Py_ssize_t n_cols)
cpdef str record_key(document)
cpdef str table_id(str record, str sheet, Py_ssize_t table_index)
cdef void _write_string(Texts cells, Py_ssize_t cell, Buffer out)
