cimport cython

from tablejob.core.buffers cimport Buffer, byte_set

cdef Py_ssize_t _LINE_BREAK, _SPACE
cdef int[::1] _IS_SPACE


@cython.final
cdef class LineWriter:
    cdef readonly Buffer out
    cdef readonly Py_ssize_t start, characters
    cdef Py_ssize_t _gap

    cpdef int begin(self) except -1
    cpdef int break_line(self) except -1
    cpdef int leave_space(self) except -1
    cpdef bint has_gap(self) except -1

    @cython.locals(letters=Py_ssize_t, gap=Py_ssize_t)
    cpdef Py_ssize_t write(self, Buffer raw, Py_ssize_t start, Py_ssize_t end) except? -1


@cython.locals(letters=Py_ssize_t, at=Py_ssize_t)
cpdef Py_ssize_t count_letters(Buffer raw, Py_ssize_t start, Py_ssize_t end) except? -1
cdef Py_ssize_t _space_length(Buffer raw, Py_ssize_t at, Py_ssize_t end) noexcept
cdef Py_ssize_t _wide_space_length(Buffer raw, Py_ssize_t at, Py_ssize_t end) noexcept
