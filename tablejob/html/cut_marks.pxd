from tablejob.core.buffers cimport Buffer
from tablejob.html.nodes cimport Dom

cpdef bint is_cut(Dom dom, Py_ssize_t comment, bytes mark, Buffer scratch) except -1
