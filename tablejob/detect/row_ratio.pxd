from tablejob.core.buffers cimport Ints
from tablejob.html.markup cimport Markup

cpdef double row_ratio(Markup markup, Ints rows, Py_ssize_t min_text_length) except? -1
