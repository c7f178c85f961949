cimport cython

cdef bint COMPILED
cdef Py_ssize_t _IS_COMPILED, _SLAB, _slab_used, _MOST_ITEMS, _HASH_MASK
cdef int[::1] _slab
cdef bytearray _BYTE


@cython.final
cdef class Ints:
    cdef readonly int[::1] data
    cdef readonly Py_ssize_t size

    cpdef int append(self, Py_ssize_t item) except -1
    cpdef int extend(self, Ints others) except -1
    cpdef Py_ssize_t remove(self, Py_ssize_t place) except? -1
    cpdef Py_ssize_t pop(self) except? -1
    cpdef int cut(self, Py_ssize_t size) except -1
    cpdef Py_ssize_t at(self, Py_ssize_t place) except? -1
    cpdef Py_ssize_t last(self) except? -1

    @cython.locals(found=Py_ssize_t)
    cpdef Py_ssize_t count(self, Py_ssize_t item) except? -1
    cpdef bint holds(self, Py_ssize_t item) except -1
    cpdef Py_ssize_t rank(self, Py_ssize_t item, Py_ssize_t low=*, Py_ssize_t high=*) except? -1
    cpdef Py_ssize_t total(self) except? -1

    @cython.locals(found=Py_ssize_t)
    cpdef Py_ssize_t distinct(self) except? -1
    cpdef Py_ssize_t commonest(self) except? -1
    cpdef list to_list(self)
    cpdef view(self)
    cdef int _widen(self) except -1


@cython.final
cdef class Buffer:
    cdef unsigned char *data  # a memoryview would cost more to make than most buffers to fill
    cdef readonly Py_ssize_t size, room
    cdef bytearray _bytes

    cpdef int reserve(self, Py_ssize_t more) except -1
    cpdef int append(self, Py_ssize_t byte) except -1

    @cython.locals(source=cython.p_const_uchar)
    cpdef int write(self, bytes text) except -1

    @cython.locals(into=cython.p_uchar, whole=cython.p_uchar)
    cpdef int copy(self, Buffer source, Py_ssize_t start, Py_ssize_t end) except -1
    cpdef int cut(self, Py_ssize_t size) except -1
    cpdef Py_ssize_t at(self, Py_ssize_t place) except? -1
    cpdef bint starts_with(
        self, Py_ssize_t start, Py_ssize_t end, const unsigned char *text
    ) except -1
    cpdef bint ends_with(
        self, Py_ssize_t start, Py_ssize_t end, const unsigned char *text
    ) except -1
    cpdef bint equals(self, Py_ssize_t start, Py_ssize_t end, const unsigned char *text) except -1

    @cython.locals(first=Py_ssize_t)
    cpdef Py_ssize_t find(
        self, Py_ssize_t start, Py_ssize_t end, const unsigned char *text
    ) except? -1
    cpdef bint repeats(self, Py_ssize_t start, Py_ssize_t other_start, Py_ssize_t length) except -1
    cpdef Py_ssize_t hash(self, Py_ssize_t start, Py_ssize_t end, Py_ssize_t before=*) except? -1
    cpdef int write_number(self, Py_ssize_t number, Py_ssize_t digits=*) except -1
    cpdef bytes part(self, Py_ssize_t start, Py_ssize_t end)
    cpdef str decoded(self, Py_ssize_t start, Py_ssize_t end)
    cpdef view(self)
    cdef int _widen(self, Py_ssize_t needed) except -1


cpdef int[::1] new_ints(Py_ssize_t size)
cpdef long long[::1] new_longs(Py_ssize_t size)
cpdef double[::1] new_floats(Py_ssize_t size)
cpdef int[::1] widened(int[::1] old, Py_ssize_t size)
cpdef long long[::1] widened_longs(long long[::1] old, Py_ssize_t size)
cpdef int[::1] byte_set(bytes members)
cpdef Py_ssize_t hashed(Py_ssize_t before, Py_ssize_t item) except? -1
cpdef Py_ssize_t folded(Py_ssize_t whole_hash) except? -1
cdef Py_ssize_t _larger(Py_ssize_t needed) except? -1
