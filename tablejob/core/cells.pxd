cimport cython

from tablejob.core.buffers cimport Buffer, Ints, new_ints, new_longs, widened, widened_longs

cdef Py_ssize_t _LINE_BREAK, _SPACE


@cython.final
cdef class Cells:
    cdef readonly Py_ssize_t count, room
    cdef readonly Buffer text
    cdef readonly int[::1] start, end, length, style, look, key, shape, tallies, notation, unit_key
    cdef readonly int[::1] stretches_end, stored_end, unit_end
    cdef readonly long long[::1] traits
    cdef readonly Ints stretches
    cdef readonly dict labels, ids, headers

    cpdef Py_ssize_t add(
        self, Py_ssize_t start, Py_ssize_t length, Py_ssize_t style, Py_ssize_t look
    ) except? -1
    cpdef Py_ssize_t add_text(self, str text, Py_ssize_t style=*, Py_ssize_t look=*) except? -1
    cpdef Py_ssize_t add_changed(self, Py_ssize_t cell, str text) except? -1
    cpdef int store(self, str value, str unit) except -1
    cpdef bint has_stored(self, Py_ssize_t cell) except -1
    cpdef Py_ssize_t stretches_start(self, Py_ssize_t cell) except? -1
    cpdef bint same_text(self, Py_ssize_t first, Py_ssize_t second) except -1
    cpdef str text_of(self, Py_ssize_t cell)
    cpdef str lines_of(self, Py_ssize_t cell)
    cpdef int write_text(self, Py_ssize_t cell, Buffer out) except -1

    @cython.locals(step=Py_ssize_t)
    cpdef bint sorts_before(self, Py_ssize_t first, Py_ssize_t second) except -1
    cdef int _widen(self, Py_ssize_t room) except -1
