"""Inflate whole gzip members with libdeflate, and frame the usual WARC record.

Whatever is not plainly regular is declined and left to `Records`, which alone tells of damage.
"""

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.string cimport memchr, memcmp, memset, strlen

from tablejob.archives.search cimport (
    Span, begins, byte, equals, holds, holds_table, is_space, lower
)

from deflate import _deflate

from tablejob.core.compiled import address_of

ctypedef struct WarcFields:
    Span kind
    Span length
    Span detected
    Span segment

ctypedef struct HttpFields:
    Span declared
    Span coding
    Span disposition

cdef enum:
    MOST_HEADER_BYTES = 1 << 16
    OPENING_BYTES = 1 << 12
    HAS_HEADER_CHECKSUM = 2  # a gzip flag; ISA-L verifies that sum and libdeflate does not

ctypedef void *(*Allocate)() noexcept
ctypedef void (*Release)(void *) noexcept
ctypedef int (*Inflate)(void *, const byte *, size_t, byte *, size_t, size_t *, size_t *) noexcept

cdef Allocate allocate = <Allocate><size_t>address_of("libdeflate_alloc_decompressor", _deflate)
cdef Release release = <Release><size_t>address_of("libdeflate_free_decompressor", _deflate)
cdef Inflate inflate = <Inflate><size_t>address_of("libdeflate_gzip_decompress_ex", _deflate)

cdef Span ABSENT  # zeroed, as every global is


@cython.final
cdef class Framer:
    """Inflates members of up to `capacity` bytes into one buffer. Offsets are the file's."""

    cdef void *decompressor
    cdef byte *buffer
    cdef size_t capacity
    # The member in the buffer, so that one which is declined is not inflated twice.
    cdef long long start
    cdef size_t packed_size, size

    def __cinit__(self, size_t capacity):
        self.capacity, self.start = capacity, -1
        self.decompressor = allocate()
        self.buffer = <byte *>PyMem_Malloc(capacity)
        if not self.decompressor or not self.buffer:
            raise MemoryError

    def __dealloc__(self):
        release(self.decompressor)
        PyMem_Free(self.buffer)

    def member(self, bytes block not None, long long block_start, long long start):
        if not self.load(block, block_start, start):
            return None
        return copied(self.buffer, self.buffer + self.size), start + self.packed_size

    def record(
        self,
        bytes block not None,
        long long block_start,
        long long start,
        long long stop,
        long long max_payload,
        long long max_skipped,
    ):
        cdef WarcFields fields
        cdef Span payload
        cdef int records = 0, responses = 0, pages = 0, page_count
        cdef bint after_response = False
        found = None
        while found is None and start < stop and self.load(block, block_start, start):
            payload = payload_of(self.buffer, self.buffer + self.size, &fields)
            if not payload.start or payload.end - payload.start > max_payload:
                break
            page_count = -1
            if payload.end - payload.start <= max_skipped:
                page_count = pages_if_skipped(&fields, payload, after_response)
            if page_count < 0:
                found = (
                    copied(fields.kind.start, fields.kind.end).decode().lower(),
                    copied(self.buffer, payload.start),
                    copied(payload.start, payload.end),
                    start,
                )
            else:
                after_response = equals(fields.kind, b"response")
                records += 1
                responses += after_response
                pages += page_count
            start += self.packed_size
        return start, (records, responses, pages), found

    cdef bint load(self, bytes block, long long block_start, long long start) noexcept:
        cdef long long at = start - block_start, left = len(block) - at
        cdef const byte *packed = block
        if start == self.start:
            return True
        self.start = -1
        if at < 0 or left < 4 or packed[at + 3] & HAS_HEADER_CHECKSUM:
            return False
        if inflate(
            self.decompressor, packed + at, left, self.buffer, self.capacity,
            &self.packed_size, &self.size,
        ):
            return False
        self.start = start
        return True


cdef Span payload_of(const byte *start, const byte *end, WarcFields *fields) noexcept:
    """Absent unless these bytes are exactly one record, with a header written in the usual way."""
    cdef Span name, value
    cdef const byte *at = start + 10
    memset(fields, 0, sizeof(WarcFields))
    if at > end or (memcmp(start, b"WARC/1.0\r\n", 10) and memcmp(start, b"WARC/1.1\r\n", 10)):
        return ABSENT
    while not begins(at, end, b"\r\n"):
        at = read_field(at, end, &name, &value)
        # A value that holds "WARC/" may be the next record, in a header that was cut off.
        if not at or at - start > MOST_HEADER_BYTES or holds(value, b"WARC/"):
            return ABSENT
        if not (
            keep_once(name, value, b"warc-type", &fields.kind)
            and keep_once(name, value, b"content-length", &fields.length)
            and keep_once(name, value, b"warc-identified-payload-type", &fields.detected)
            and keep_once(name, value, b"warc-segment-number", &fields.segment)
        ):
            return ABSENT
    at += 2
    if not is_word(fields.kind) or end - at < 4 or number_in(fields.length) != end - at - 4:
        return ABSENT
    value.start, value.end = at, end - 4
    return value if begins(value.end, end, b"\r\n\r\n") else ABSENT


cdef int pages_if_skipped(const WarcFields *fields, Span payload, bint after_response) noexcept:
    """How many pages a record counts for, or -1 if it may give a table or tell about one."""
    cdef Span code
    code.start, code.end = payload.start + 9, payload.start + 12
    if equals(fields.kind, b"request") or (after_response and equals(fields.kind, b"metadata")):
        return 0
    if not equals(fields.kind, b"response") or fields.segment.start or code.end > payload.end:
        return -1
    if not begins(payload.start, code.start, b"http/1.1 "):
        if not begins(payload.start, code.start, b"http/1.0 "):
            return -1
    if number_in(code) != 200:
        return 0 if number_in(code) > 200 else -1
    cdef const byte *body = body_of_page(payload, fields.detected)
    return 1 if body and is_markup(body, payload.end) and not holds_table(body, payload.end) else -1


cdef const byte *body_of_page(Span payload, Span detected) noexcept:
    """Where the body starts, if the labels leave no doubt that it is a page, stored as it is."""
    cdef Span name, value
    cdef HttpFields fields
    cdef const byte *at = <const byte *>memchr(payload.start, c"\n", payload.end - payload.start)
    if not at:
        return NULL
    memset(&fields, 0, sizeof(HttpFields))
    at += 1
    while not begins(at, payload.end, b"\r\n"):
        at = read_field(at, payload.end, &name, &value)
        if not at or at - payload.start > MOST_HEADER_BYTES:
            return NULL
        if not (
            keep_once(name, value, b"content-type", &fields.declared)
            and keep_once(name, value, b"content-encoding", &fields.coding)
            and keep_once(name, value, b"transfer-encoding", &fields.coding)
            and keep_once(name, value, b"content-disposition", &fields.disposition)
        ):
            return NULL
    if fields.coding.start:
        return NULL
    if is_type(detected, b"text/html") or is_type(detected, b"application/xhtml+xml"):
        return at + 2
    if detected.start or fields.disposition.start:
        return NULL
    return at + 2 if is_type(fields.declared, b"text/html") else NULL


cdef bint is_markup(const byte *at, const byte *end) noexcept:
    """Not a workbook under a page's label: those are binary, or name a URN as their namespace."""
    cdef Span opening
    opening.start, opening.end = at, at + min(end - at, <Py_ssize_t>OPENING_BYTES)
    if begins(at, end, b"\xef\xbb\xbf"):
        at += 3
    while at < end and is_space(at[0]):
        at += 1
    return begins(at, end, b"<") and not holds(opening, b"urn:")


cdef const byte *read_field(const byte *at, const byte *end, Span *name, Span *value) noexcept:
    """Where the next line starts, or NULL unless this one is `Name: value` and ends in CRLF."""
    cdef const byte *line_end = <const byte *>memchr(at, c"\n", end - at)
    name.start = at
    while at < end and c" " < at[0] < 127 and at[0] != c":":
        at += 1
    if not line_end or at == name.start or at[0] != c":" or line_end[-1] != c"\r":
        return NULL
    name.end = at
    at += 1
    while at[0] == c" ":
        at += 1
    value.start, value.end = at, line_end - 1
    return line_end + 1


cdef inline bint keep_once(Span name, Span value, const char *wanted, Span *field) noexcept:
    """False for a field that is repeated."""
    if not equals(name, wanted):
        return True
    if field.start:
        return False
    field[0] = value
    return True


cdef inline bint is_type(Span value, const char *media_type) noexcept:
    if not begins(value.start, value.end, media_type):
        return False
    cdef const byte *rest = value.start + strlen(media_type)
    return rest == value.end or (rest[0] == c";" and not holds(value, b","))


cdef bint is_word(Span span) noexcept:
    cdef Py_ssize_t i
    for i in range(span.end - span.start):
        if not c"a" <= lower(span.start[i]) <= c"z":
            return False
    return span.end > span.start


cdef long long number_in(Span span) noexcept:
    """Or -1."""
    cdef long long number = 0
    cdef Py_ssize_t i
    if not 0 < span.end - span.start <= 18:
        return -1
    for i in range(span.end - span.start):
        if not c"0" <= span.start[i] <= c"9":
            return -1
        number = number * 10 + span.start[i] - c"0"
    return number


cdef inline bytes copied(const byte *start, const byte *end):
    return PyBytes_FromStringAndSize(<const char *>start, end - start)
