"""Cut a stream into records. Whatever is not a whole record is reported, never passed over.

warcio parses the headers, but does not frame: it says nothing of a file that was cut off, and it
stops at a damaged member and at a file gzipped as one stream.
"""

from collections.abc import Callable, Iterable, Iterator

from tablejob.archives.members import Damage, Record, Skipped, StreamPiece
from tablejob.archives.stream import Stream
from tablejob.archives.syntax import Syntax

MAX_HEADER_BYTES = 1 << 18
_FIRST_LINE_BYTES = 4096
# Writers miscount by a few bytes; no record could hide in so few.
_HARMLESS_MISCOUNT = 32
_SEARCH_BYTES = 1 << 20


class Records:
    """The records of a stream, and a `Damage` for each stretch that holds none.

    `usual` is asked between members, and may take the next ones ahead of the stream.
    """

    def __init__(
        self,
        stream: Stream,
        syntax: Syntax,
        max_payload: int,
        usual: Callable[[], Iterable[Record | Skipped]] = tuple,
    ) -> None:
        self._usual = usual
        self._stream = stream
        self._syntax = syntax
        self._max_payload = max_payload
        self._trailer_line_ends = syntax.trailer.count(b"\n")
        self._told_of_line_ends = False

    def __iter__(self) -> Iterator[Record | Skipped | Damage]:
        stream = self._stream
        while True:
            try:
                while stream.is_between_members:
                    yield from self._usual()
                    if not ((member := stream.next_member()) and (record := self._whole(member))):
                        break
                    stream.pass_member()
                    yield record
                stream.skip_line_ends(across_members=True)
                if not stream.peek(1, across_members=True):
                    return
                yield from self._record()
            except Damage as damage:
                yield damage

    def _whole(self, member: StreamPiece) -> Record | None:
        """In few steps: a member that holds one sound record and nothing else."""
        data, syntax = member.data, self._syntax
        header_end = syntax.header_end.search(data, 0, MAX_HEADER_BYTES)
        start = header_end.end() if header_end else 0
        if not (frame := self._frame(data[:start])):
            return None
        kind, length = frame
        if length > self._max_payload or data[start + length :] != syntax.trailer:
            return None
        return Record(
            kind, data[:start], data[start : start + length], length, member.start, member.end
        )

    def _frame(self, header: bytes) -> tuple[str, int] | None:
        """None for what is no header, or is the start of one that runs into the next record."""
        syntax = self._syntax
        runs_on = header.find(b"WARC/", 1) > 0 and syntax.next_record.search(header, 1)
        return syntax.frame(header) if syntax.opens_record(header) and not runs_on else None

    def _record(self) -> Iterator[Record | Damage]:
        stream, syntax, offset = self._stream, self._syntax, self._stream.start_offset
        size = stream.distance_to(syntax.header_end, MAX_HEADER_BYTES, across=True)
        header = stream.peek(size or 1, across_members=True)
        if not (frame := self._frame(header)):
            yield self._no_header(offset, header_ends=size is not None)
            self._skip_to_next_record()
            return
        kind, length = frame
        stream.read(len(header), keep=0)
        keep = length if length <= self._max_payload else min(MAX_HEADER_BYTES, self._max_payload)
        payload, found = stream.read(length, keep, stop=syntax.opens_record)
        trailer = stream.skip_line_ends(across_members=False)
        record = Record(kind, header, payload, found, offset, stream.end_offset)
        if found == length and self._at_boundary():
            yield record
            if self._trailer_is_cut(trailer):
                yield Damage("cut-off", "The file ends inside a record's last line.", offset)
        else:
            yield from self._mended(record, length, trailer)

    def _at_boundary(self) -> bool:
        if self._stream.compressed and self._stream.end_offset is not None:
            return True
        # Asking for less first spares a record the damage that lies further on.
        return any(
            not (ahead := self._stream.peek(size, False)) or self._syntax.opens_record(ahead)
            for size in (16, _FIRST_LINE_BYTES)
        )

    def _trailer_is_cut(self, trailer: bytes) -> bool:
        """Writers differ in how they end a record, so the last is held to the one before it."""
        expected, found = self._trailer_line_ends, trailer.count(b"\n")
        self._trailer_line_ends = min(found, self._syntax.trailer.count(b"\n"))
        return found < expected and not self._stream.compressed and not self._stream.peek(1, True)

    def _mended(self, record: Record, length: int, trailer: bytes) -> Iterator[Record | Damage]:
        """Make the best of a record that does not end where its header says."""
        stream, payload = self._stream, record.payload
        record = record._replace(offset=None, end=None) if stream.compressed else record
        seen = payload + trailer + stream.peek(64, False) if len(payload) == record.length else b""
        following = self._syntax.next_record.search(seen)
        if following and following.end() < len(payload):
            stream.unread(payload[following.end() :] + trailer)
            payload = payload[: following.end()]
            yield record._replace(payload=payload, length=len(payload), end=stream.end_offset)
            yield from self._wrong_length(record)
        elif record.length < length:
            if not stream.compressed or not stream.peek(1, True):
                raise Damage("cut-off", "The file ends inside a record.", record.offset)
            yield record._replace(incomplete=length - record.length > _HARMLESS_MISCOUNT)
            yield from self._wrong_length(record)
        elif trailer.count(b"\n") >= self._syntax.trailer.count(b"\n"):
            yield record  # it is whole; the damage is in what follows
        else:
            yield from self._lengthened(record, trailer)

    def _lengthened(self, record: Record, trailer: bytes) -> Iterator[Record | Damage]:
        stream = self._stream
        size = stream.distance_to(self._syntax.next_record, _SEARCH_BYTES, across=False)
        rest = stream.read(size or len(stream.peek(_SEARCH_BYTES, False)))[0]
        more = trailer + rest.rstrip(b"\r\n")
        yield record._replace(
            payload=record.payload + more, length=record.length + len(more), end=stream.end_offset
        )
        if len(more) > _HARMLESS_MISCOUNT or not rest.endswith(b"\n"):
            yield from self._wrong_length(record)

    def _wrong_length(self, record: Record) -> Iterator[Damage]:
        if self._syntax.name != "WARC" or record.header.endswith(b"\r\n"):
            yield Damage("wrong-length", "A record is not as long as it says.", record.offset)
        elif not self._told_of_line_ends:
            self._told_of_line_ends = True
            yield Damage(
                "line-ends",
                "The archive has lost its carriage returns, as when git converts line ends, so "
                "its record lengths are wrong. The records were read all the same.",
                record.offset,
            )

    def _no_header(self, offset: int | None, header_ends: bool) -> Damage:
        if not header_ends and len(self._stream.peek(MAX_HEADER_BYTES, True)) < MAX_HEADER_BYTES:
            return Damage("cut-off", "The file ends inside a record's header.", offset)
        found = self._stream.peek(40, True)
        return Damage("corrupt", f"Expected a {self._syntax.name} header, found {found!r}.", offset)

    def _skip_to_next_record(self) -> None:
        stream = self._stream
        stream.read(1)
        while ahead := len(stream.peek(_SEARCH_BYTES, across_members=False)):
            if (size := stream.distance_to(self._syntax.next_record, ahead, False)) is not None:
                stream.read(size, keep=0)
                return
            overlap = _FIRST_LINE_BYTES if ahead == _SEARCH_BYTES else 0
            stream.read(ahead - overlap, keep=0)
