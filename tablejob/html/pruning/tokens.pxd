cimport cython


@cython.final
cdef class Tokens:
    cdef bytes _page
    cdef const char *_data
    cdef readonly Py_ssize_t size, text_start, start, end, tag, name
    cdef readonly bint is_end_tag, closes_itself, is_hidden, declares

    cpdef bint advance(self, bint in_foreign) noexcept
    cpdef bint pass_raw_text(self) noexcept
    cpdef Py_ssize_t first_letter(self) noexcept
    cpdef Py_ssize_t letters(self, Py_ssize_t start, Py_ssize_t end) noexcept
    cpdef bint mentions(self, bytes word) noexcept
    cdef bint _read_tag(self, Py_ssize_t at) noexcept
    cdef Py_ssize_t _pass_attribute(self, Py_ssize_t at) noexcept
    cdef bint _links_licence(
        self, Py_ssize_t name, Py_ssize_t length, Py_ssize_t start, Py_ssize_t end
    ) noexcept
    cdef bint _is_declared(self, Py_ssize_t start, Py_ssize_t end) noexcept
    cdef bint _holds(
        self, Py_ssize_t start, Py_ssize_t end, const char *word, Py_ssize_t length
    ) noexcept
    cdef Py_ssize_t _comment_end(self, Py_ssize_t at) noexcept
    cdef Py_ssize_t _script_end(self, Py_ssize_t at) noexcept
    cdef bint _is_tag_at(self, Py_ssize_t at, const char *name, Py_ssize_t length) noexcept
    cdef bint _has(self, Py_ssize_t at, const char *word, Py_ssize_t length) noexcept
    cdef Py_ssize_t _find(self, Py_ssize_t at, char byte) noexcept
