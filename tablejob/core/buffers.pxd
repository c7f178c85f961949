cimport cython

cdef Py_ssize_t _MOST_ITEMS, _HASH_MASK


@cython.final
cdef class Ints:
    cdef readonly int[::1] data
    cdef readonly Py_ssize_t size

    cpdef void append(self, Py_ssize_t item)
    cpdef void extend(self, Ints others)
    cpdef Py_ssize_t remove(self, Py_ssize_t place)
    cpdef Py_ssize_t pop(self)
    cpdef void cut(self, Py_ssize_t size)
    cpdef Py_ssize_t at(self, Py_ssize_t place)
    cpdef Py_ssize_t last(self)

    @cython.locals(found=Py_ssize_t)
    cpdef Py_ssize_t count(self, Py_ssize_t item)
    cpdef bint holds(self, Py_ssize_t item)
    cpdef Py_ssize_t rank(self, Py_ssize_t item, Py_ssize_t low=*, Py_ssize_t high=*)
    cpdef Py_ssize_t total(self)

    @cython.locals(found=Py_ssize_t)
    cpdef Py_ssize_t distinct(self)
    cpdef Py_ssize_t commonest(self)
    cpdef list to_list(self)
    cpdef view(self)


@cython.final
cdef class Buffer:
    cdef readonly unsigned char[::1] data
    cdef readonly Py_ssize_t size
    cdef bytearray _bytes

    cpdef void reserve(self, Py_ssize_t more)
    cpdef void append(self, Py_ssize_t byte)

    @cython.locals(source=cython.p_const_uchar)
    cpdef void write(self, bytes text)
    cpdef void copy(self, Buffer source, Py_ssize_t start, Py_ssize_t end)
    cpdef void cut(self, Py_ssize_t size)
    cpdef Py_ssize_t at(self, Py_ssize_t place)
    cpdef bint starts_with(self, Py_ssize_t start, Py_ssize_t end, const unsigned char *text)
    cpdef bint ends_with(self, Py_ssize_t start, Py_ssize_t end, const unsigned char *text)
    cpdef bint equals(self, Py_ssize_t start, Py_ssize_t end, const unsigned char *text)

    @cython.locals(first=Py_ssize_t)
    cpdef Py_ssize_t find(self, Py_ssize_t start, Py_ssize_t end, const unsigned char *text)
    cpdef bint repeats(self, Py_ssize_t start, Py_ssize_t other_start, Py_ssize_t length)
    cpdef Py_ssize_t hash(self, Py_ssize_t start, Py_ssize_t end, Py_ssize_t before=*)
    cpdef void write_number(self, Py_ssize_t number, Py_ssize_t digits=*)
    cpdef bytes part(self, Py_ssize_t start, Py_ssize_t end)
    cpdef str decoded(self, Py_ssize_t start, Py_ssize_t end)
    cpdef view(self)


cpdef int[::1] new_ints(Py_ssize_t size)
cpdef long long[::1] new_longs(Py_ssize_t size)
cpdef double[::1] new_floats(Py_ssize_t size)
cpdef int[::1] widened(int[::1] old, Py_ssize_t size)
cpdef long long[::1] widened_longs(long long[::1] old, Py_ssize_t size)
cpdef Py_ssize_t hashed(Py_ssize_t before, Py_ssize_t item)
cpdef Py_ssize_t folded(Py_ssize_t whole_hash)
cdef Py_ssize_t _larger(Py_ssize_t needed)
