cpdef int add_rules(list parts, bytes page, Py_ssize_t start, Py_ssize_t end) except -1
