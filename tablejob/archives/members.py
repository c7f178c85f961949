"""Inflate a file member by member, knowing where each lies, and go on after a damaged one."""

from collections.abc import Callable, Generator, Iterator
from typing import IO, NamedTuple

from tablejob.archives.codecs import CORRUPT, GZIP, Codec
from tablejob.core.compiled import COMPILED
from tablejob.core.stopwatch import Stopwatch
from tablejob.errors import Unreadable

if COMPILED:
    from tablejob.archives.framer import Framer

_BLOCK = 1 << 20
# What a member leaves unread is copied, and most members are small.
_FEED = 1 << 15
# A member up to this size has passed its checksum before anyone sees it.
_WHOLE = 8 << 20
# Enough for a header and one zstd block.
_TRIAL = 1 << 18


class StreamPiece(NamedTuple):
    """Content, with the file offsets of the member that it opens and the one that it closes."""

    data: bytes
    start: int | None
    end: int | None


class Record(NamedTuple):
    type: str
    header: bytes
    payload: bytes  # only its beginning, if the record is past the limit
    length: int  # of the whole payload
    offset: int | None
    end: int | None
    incomplete: bool = False


class Skipped(NamedTuple):
    """A run of sound records that can give no table, and were only counted."""

    records: int
    responses: int
    pages: int


class Damage(Unreadable):
    """A stretch of an archive that cannot be read. What follows it may still be."""

    def __init__(self, reason: str, detail: str, offset: int | None = None) -> None:
        super().__init__(reason, detail)
        self.offset = offset


def plain_pieces(file: IO[bytes]) -> Iterator[StreamPiece]:
    file.seek(0)
    offset = 0
    while block := file.read(_BLOCK):
        yield StreamPiece(block, offset, None)
        offset += len(block)


class Members:
    """The members of a compressed file that start from `start` and before `end`."""

    def __init__(
        self,
        file: IO[bytes],
        codec: Codec,
        opens_record: Callable[[bytes], bool],
        stopwatch: Stopwatch,
    ) -> None:
        self._file = file
        self._codec = codec
        self._opens_record = opens_record
        self._stopwatch = stopwatch
        self._framer = Framer(_WHOLE) if COMPILED and codec is GZIP else None
        self._block = b""
        self._block_start = self._at = self._last_magic = 0
        self._end: int | None = None

    def pieces(self, start: int, end: int | None = None) -> Iterator[StreamPiece | Damage]:
        self._seek(start)
        self._end = end
        while self._goes_on():
            start = self._offset
            if piece := self._whole_member():
                yield piece
            elif damage := (yield from self._member()):
                yield damage
                # A damaged member may have been read on into its neighbours.
                following = self.find(max(start + 1, self._offset - _WHOLE))
                if following is None:
                    return
                self._seek(following)

    def usual_records(self, max_payload: int, max_skipped: int) -> Iterator[Record | Skipped]:
        """While `pieces` waits after a member: take those that are one plain WARC record each."""
        while self._framer and self._goes_on():
            start, stop = self._offset, self._reach_member_end()
            with self._stopwatch("inflate"):
                end, skipped, found = self._framer.record(
                    self._block, self._block_start, start, stop, max_payload, max_skipped
                )
            self._at = end - self._block_start
            if skipped[0]:
                yield Skipped(*skipped)
            if found:
                kind, header, payload, offset = found
                yield Record(kind, header, payload, len(payload), offset, end)
            elif end < stop:
                return

    def find(self, offset: int, end: int | None = None) -> int | None:
        """Where the first member at or after `offset` that opens with a record starts."""
        self._file.seek(offset)
        block = self._file.read(_TRIAL)
        while block and (end is None or offset < end):
            ahead = self._file.read(_TRIAL)
            window = block + ahead
            at = -1
            while 0 <= (at := window.find(self._codec.magic, at + 1)) < len(block):
                if self._opens_record(self._codec.opening(window[at : at + _TRIAL], 4096)):
                    return offset + at
            block, offset = ahead, offset + len(block)
        return None

    @property
    def _offset(self) -> int:
        return self._block_start + self._at

    def _seek(self, offset: int) -> None:
        self._file.seek(offset)
        self._block, self._block_start, self._at = b"", offset, 0

    def _goes_on(self) -> bool:
        return self._refill() and (self._end is None or self._offset < self._end)

    def _refill(self, wanted: int = _FEED) -> bool:
        """Keep a whole feed at hand, since ISA-L wants a member's header in one piece."""
        if len(self._block) - self._at < wanted and (more := self._file.read(_BLOCK)):
            self._block, self._block_start = self._block[self._at :] + more, self._offset
            self._at, self._last_magic = 0, self._block.rfind(GZIP.magic)
        return self._at < len(self._block)

    def _reach_member_end(self) -> int:
        """Read on if the next member is the last at hand; give where the likely whole ones stop."""
        if self._at >= self._last_magic:
            self._refill(_BLOCK)
        stop = self._block_start + max(self._last_magic, self._at + 1)
        return stop if self._end is None else min(stop, self._end)

    def _whole_member(self) -> StreamPiece | None:
        """By libdeflate, which is faster than ISA-L, but can neither stream nor name a fault."""
        if not self._framer:
            return None
        self._reach_member_end()
        start = self._offset
        with self._stopwatch("inflate"):
            found = self._framer.member(self._block, self._block_start, start)
        if not found:
            return None
        self._at = found[1] - self._block_start
        return StreamPiece(found[0], start, found[1])

    def _member(self) -> Generator[StreamPiece, None, Damage | None]:
        offset, name = self._offset, self._codec.name
        start: int | None = offset
        member = self._codec.start()
        parts: list[bytes] = []
        size = 0
        while not member.eof:
            feed: bytes | memoryview = b""
            if member.needs_input:
                if not self._refill():
                    yield StreamPiece(b"".join(parts), start, None)
                    return Damage("cut-off", f"The file ends inside a {name} member.", offset)
                feed = memoryview(self._block)[self._at : self._at + _FEED]
                self._at += len(feed)
            try:
                with self._stopwatch("inflate"):
                    parts.append(member.decompress(feed, _BLOCK))
            except CORRUPT as error:
                return Damage("corrupt", f"A {name} member is damaged: {error}.", offset)
            size += len(parts[-1])
            if size >= _WHOLE and not member.eof:
                yield StreamPiece(b"".join(parts), start, None)
                start, parts, size = None, [], 0
        self._at -= len(member.unused_data)
        if self._at < 0:  # the decompressor held bytes of the block before this one
            self._seek(self._offset)
        yield StreamPiece(b"".join(parts), start, self._offset)
        return None
