"""Inflate a file member by member, knowing where each lies, and go on after a damaged one."""

from collections.abc import Callable, Generator, Iterator
from typing import IO, NamedTuple

from tablejob.archives.codecs import CORRUPT, Codec
from tablejob.core.tally import Stopwatch
from tablejob.errors import Unreadable

_BLOCK = 1 << 20
# What a member leaves unread is copied, and most members are small.
_FEED = 1 << 15
# A member up to this size has passed its checksum before anyone sees it.
_WHOLE = 8 << 20
# Enough for a header and one zstd block.
_TRIAL = 1 << 18


class Piece(NamedTuple):
    """Content, with the file offsets of the member that it opens and the one that it closes."""

    data: bytes
    start: int | None
    end: int | None


class Damage(Unreadable):
    """A stretch of an archive that cannot be read. What follows it may still be."""

    def __init__(self, reason: str, detail: str, offset: int | None = None) -> None:
        super().__init__(reason, detail)
        self.offset = offset


def plain_pieces(file: IO[bytes]) -> Iterator[Piece]:
    file.seek(0)
    offset = 0
    while block := file.read(_BLOCK):
        yield Piece(block, offset, None)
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
        self._block = memoryview(b"")
        self._block_start = self._at = 0

    def pieces(self, start: int, end: int | None = None) -> Iterator[Piece | Damage]:
        self._seek(start)
        while self._refill() and (end is None or self._offset < end):
            start = self._offset
            if damage := (yield from self._member()):
                yield damage
                # A damaged member may have been read on into its neighbours.
                following = self.find(max(start + 1, self._offset - _WHOLE))
                if following is None:
                    return
                self._seek(following)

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
        self._block, self._block_start, self._at = memoryview(b""), offset, 0

    def _refill(self) -> bool:
        """Keep a whole feed at hand, since ISA-L wants a member's header in one piece."""
        if len(self._block) - self._at < _FEED and (more := self._file.read(_BLOCK)):
            rest = self._block[self._at :]
            self._block, self._block_start, self._at = (
                memoryview(bytes(rest) + more),
                self._offset,
                0,
            )
        return self._at < len(self._block)

    def _member(self) -> Generator[Piece, None, Damage | None]:
        offset, name = self._offset, self._codec.name
        start: int | None = offset
        member = self._codec.start()
        parts: list[bytes] = []
        size = 0
        while not member.eof:
            feed: bytes | memoryview = b""
            if member.needs_input:
                if not self._refill():
                    yield Piece(b"".join(parts), start, None)
                    return Damage("cut-off", f"The file ends inside a {name} member.", offset)
                feed = self._block[self._at : self._at + _FEED]
                self._at += len(feed)
            try:
                with self._stopwatch("inflate"):
                    parts.append(member.decompress(feed, _BLOCK))
            except CORRUPT as error:
                return Damage("corrupt", f"A {name} member is damaged: {error}.", offset)
            size += len(parts[-1])
            if size >= _WHOLE and not member.eof:
                yield Piece(b"".join(parts), start, None)
                start, parts, size = None, [], 0
        self._at -= len(member.unused_data)
        if self._at < 0:  # the decompressor held bytes of the block before this one
            self._seek(self._offset)
        yield Piece(b"".join(parts), start, self._offset)
        return None
