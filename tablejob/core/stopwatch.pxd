cimport cython


@cython.final
cdef class Stopwatch:
    cdef readonly dict seconds
    cdef list _running
    cdef double _since

    @cython.locals(now=double)
    cdef int _book(self) except -1
