from libc.string cimport memchr, memcmp, strlen

ctypedef unsigned char byte

ctypedef struct Span:
    const byte *start  # NULL for a field that is absent
    const byte *end

cdef bint holds_table(const byte *at, const byte *end) noexcept


cdef inline bint is_space(byte letter) noexcept:
    return letter == c" " or c"\t" <= letter <= c"\r"


cdef inline byte lower(byte letter) noexcept:
    return letter | 32 if c"A" <= letter <= c"Z" else letter


cdef inline bint begins(const byte *at, const byte *end, const char *text) noexcept:
    """In any letter case; `text` is in lower case."""
    cdef Py_ssize_t i, size = strlen(text)
    if end - at < size:
        return False
    for i in range(size):
        if lower(at[i]) != <byte>text[i]:
            return False
    return True


cdef inline bint equals(Span span, const char *text) noexcept:
    return span.end - span.start == <Py_ssize_t>strlen(text) and begins(span.start, span.end, text)


cdef inline bint holds(Span span, const char *text) noexcept:
    cdef Py_ssize_t size = strlen(text)
    # Sought by its last character, which is the rare one.
    cdef const byte *at = span.start + size - 1
    while at < span.end:
        at = <const byte *>memchr(at, text[size - 1], span.end - at)
        if not at:
            return False
        at += 1
        if not memcmp(at - size, text, size):
            return True
    return False
