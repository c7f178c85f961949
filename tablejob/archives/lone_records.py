"""A record that was cut out of its archive by the offset and length that an index gives."""

from io import BytesIO
from itertools import islice
from urllib.parse import unquote

from tablejob.archives.codecs import Codec
from tablejob.archives.members import Damage, Members, Record, plain_pieces
from tablejob.archives.records import Records
from tablejob.archives.stream import Stream
from tablejob.archives.syntax import ARC, WARC, Syntax
from tablejob.core.stopwatch import Stopwatch

_FIRST_LINE_BYTES = 4096


def lone_record(
    data: bytes, offset: int, codec: Codec | None, max_payload: int, stopwatch: Stopwatch
) -> tuple[Record, Syntax]:
    """The record with its place in the archive. Raises `Damage` unless `data` is exactly one."""
    head = codec.opening(data, _FIRST_LINE_BYTES) if codec else data
    syntax = next((each for each in (WARC, ARC) if each.opens_record(head)), None)
    if not syntax:
        raise Damage("bad-range", "no record begins there")
    file = BytesIO(data)
    members = codec and Members(file, codec, syntax.opens_record, stopwatch)
    stream = Stream(members.pieces(0) if members else plain_pieces(file), compressed=bool(codec))
    record, *more = islice(Records(stream, syntax, max_payload), 2)
    if not isinstance(record, Record):
        raise Damage("bad-range", "the record is cut off or damaged")
    if more or record.end != len(data):
        raise Damage("bad-range", "the record does not end where the range does")
    return record._replace(offset=offset, end=offset + len(data)), syntax


def check_url(record: Record, syntax: Syntax, url: str) -> None:
    """Raises `Damage` if the record is of another address. Indexes differ in what they escape."""
    if f"\nWARC-Target-URI: {url}\r".encode(errors="replace") in record.header:
        return
    found = syntax.fields(record.header).get("warc-target-uri", "").strip("<>")
    if unquote(found) != unquote(url):
        raise Damage("bad-range", f"the record there is of {found or 'no address'}")
