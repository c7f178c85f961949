"""An archive's content as one stream that still knows where its members begin and end."""

import re
from collections.abc import Callable, Iterator

from tablejob.archives.members import Damage, StreamPiece

_LINE_ENDS = re.compile(rb"[\r\n]*")


class Stream:
    """Reads pieces on demand. A `Damage` among them is raised, and reading can go on after it."""

    def __init__(self, pieces: Iterator[StreamPiece | Damage], compressed: bool) -> None:
        self.compressed = compressed
        self._pieces = pieces
        self._data = b""
        self._at = 0
        self._start: int | None = None
        self._end: int | None = None

    @property
    def start_offset(self) -> int | None:
        """The file offset from which what comes next could be read on its own."""
        if self.compressed:
            return self._start if _line_ends(self._data, 0) >= self._at else None
        return None if self._start is None else self._start + self._at

    @property
    def end_offset(self) -> int | None:
        """The file offset at which what has been read could be cut off."""
        if self.compressed:
            return self._end if self._at == len(self._data) else None
        return self.start_offset

    @property
    def is_between_members(self) -> bool:
        return self._end is not None and self._at == len(self._data)

    def next_member(self) -> StreamPiece | None:
        """Between members: the next one, if it is at hand whole. It is not consumed."""
        if not (self.is_between_members and self._load()) or None in (self._start, self._end):
            return None
        return StreamPiece(self._data, self._start, self._end)

    def pass_member(self) -> None:
        self._at = len(self._data)

    def skip_line_ends(self, across_members: bool) -> bytes:
        skipped = b""
        while True:
            end = _line_ends(self._data, self._at)
            skipped = (skipped + self._data[self._at : end])[:64]
            self._at = end
            if end < len(self._data) or not self._may_go_on(across_members) or not self._load():
                return skipped

    def peek(self, size: int, across_members: bool) -> bytes:
        while len(self._data) - self._at < size and self._extend(across_members):
            pass
        return self._data[self._at : self._at + size]

    def distance_to(self, pattern: re.Pattern[bytes], limit: int, across: bool) -> int | None:
        """How far ahead the first match of `pattern` ends, if that is within `limit` bytes."""
        while not (match := pattern.search(self._data, self._at, self._at + limit)):
            if len(self._data) - self._at >= limit or not self._extend(across):
                return None
        return match.end() - self._at

    def read(
        self, size: int, keep: int | None = None, stop: Callable[[bytes], bool] | None = None
    ) -> tuple[bytes, int]:
        """Pass over `size` bytes; give the first `keep` of them, and how many there were.

        There are fewer at the end of the file, and before a member for which `stop` holds.
        """
        keep = size if keep is None else keep
        parts, passed = [], 0
        while True:
            step = min(size - passed, len(self._data) - self._at)
            if passed < keep:
                parts.append(self._data[self._at : self._at + min(step, keep - passed)])
            self._at += step
            passed += step
            if passed == size or not self._load():
                break
            if stop and self.compressed and self._start is not None and stop(self._data):
                break
        return b"".join(parts), passed

    def unread(self, data: bytes) -> None:
        offset = None if self.compressed else self.start_offset
        self._start = None if offset is None else offset - len(data)
        self._data, self._at = data + self._data[self._at :], 0

    def _may_go_on(self, across_members: bool) -> bool:
        return across_members or self._end is None

    def _load(self) -> bool:
        piece = next(self._pieces, None)
        if isinstance(piece, Damage):
            self._data, self._at, self._start, self._end = b"", 0, None, None
            raise piece
        if piece is not None:
            (self._data, self._start, self._end), self._at = piece, 0
        return piece is not None

    def _extend(self, across_members: bool) -> bool:
        rest, start = self._data[self._at :], self.start_offset
        if not self._may_go_on(across_members) or not self._load():
            return False
        if rest:
            self._data, self._start = rest + self._data, start
        return True


def _line_ends(data: bytes, at: int) -> int:
    match = _LINE_ENDS.match(data, at)
    return match.end() if match else at
