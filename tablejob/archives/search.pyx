"""Search bytes for a `table` tag. The small comparisons are inline, in search.pxd."""

cdef enum:
    STRIDE = 64


def has_table(bytes body not None):
    cdef const byte *start = body
    return holds_table(start, start + len(body))


cdef bint holds_table(const byte *at, const byte *end) noexcept:
    cdef int i
    cdef byte likely
    while at < end:
        likely = end - at < STRIDE + 3
        if not likely:
            # No branch depends on the data here, so that the compiler vectorises the loop.
            for i in range(STRIDE):
                likely |= (at[i] == c"<") & (((at[i + 3] | 32) == c"b") | (at[i + 3] == 0))
        if likely:
            for i in range(min(end - at, <Py_ssize_t>STRIDE)):
                if at[i] == c"<" and opens_table(at + i, end):
                    return True
        at += min(end - at, <Py_ssize_t>STRIDE)
    return False


cdef inline bint opens_table(const byte *at, const byte *end) noexcept:
    cdef const char *tag = b"<table"
    cdef int i
    if end - at > 6 and begins(at, end, tag):
        return is_space(at[6]) or at[6] == c"/" or at[6] == c">"
    if end - at < 12:
        return False
    for i in range(6):  # in UTF-16
        if lower(at[2 * i]) != tag[i] or at[2 * i + 1]:
            return False
    return True
