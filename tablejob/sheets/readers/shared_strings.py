"""Mend an xls workbook whose writer miscounted its shared strings, which Excel forgives."""

import struct
from bisect import bisect_left
from collections.abc import Iterator
from io import StringIO
from itertools import dropwhile, takewhile

from xlrd.book import XL_CONTINUE, XL_SST, unpack_SST_table
from xlrd.compdoc import SIGNATURE, CompDoc

_SHORTEST_STRING = 3


def recounted(body: bytes) -> bytes:
    """The workbook's records with the count of the strings that are there; else `body`."""
    stream = _workbook_stream(body)
    records = dropwhile(lambda record: record[0] != XL_SST, _records(stream))
    if not (table := next(records, None)):
        return body
    _, start, first = table
    parts = [first, *(data for *_, data in takewhile(lambda r: r[0] == XL_CONTINUE, records))]
    counts = range(1, sum(map(len, parts)) // _SHORTEST_STRING)
    count = bisect_left(counts, True, key=lambda count: not _holds(parts, count))
    return stream[: start + 4] + struct.pack("<i", count) + stream[start + 8 :]


def _workbook_stream(body: bytes) -> bytes:
    if not body.startswith(SIGNATURE):
        return b""
    container = CompDoc(body, logfile=StringIO(), ignore_workbook_corruption=True)
    memory, start, size = container.locate_named_stream("Workbook")
    return bytes(memory[start : start + size]) if memory else b""


def _records(stream: bytes) -> Iterator[tuple[int, int, bytes]]:
    """The code of each, where its data starts, and that data."""
    at = 0
    while at + 4 <= len(stream):
        code, size = struct.unpack_from("<HH", stream, at)
        yield code, at + 4, stream[at + 4 : at + 4 + size]
        at += 4 + size


def _holds(parts: list[bytes], count: int) -> bool:
    try:
        unpack_SST_table(parts, count)
    except (AssertionError, IndexError, ValueError, struct.error):
        return False
    return True
