"""A remote file that is read with one request, and with more only when that one breaks."""

import io
import re
from collections.abc import Callable
from typing import NamedTuple

from tablejob.errors import InputFailed
from tablejob.settings import Settings
from tablejob.storage.replay import Headers, Replay
from tablejob.storage.retries import Backoff, TryAgain

_STEP_BYTES = 1 << 20


class Download(NamedTuple):
    """An answer whose body begins at `start`. `read` raises `TryAgain` when the line breaks."""

    read: Callable[[int], bytes]
    close: Callable[[], None]
    start: int
    size: int | None
    version: str | None
    content_type: str | None

    def whole(self, start: int, end: int | None) -> bytes:
        """All of the body, which must be the range that was asked for."""
        if self.start != start:
            raise _other_range()
        data = b"".join(iter(lambda: self.read(_STEP_BYTES), b""))
        if self.size is not None and start + len(data) < min(end or self.size, self.size):
            raise TryAgain("the connection closed early")
        return data if end is None else data[: end - start]


class RemoteFile(io.BufferedIOBase):
    """A file to read and seek in. `fetch(offset)` starts a download from there."""

    # Reading past so many bytes is cheaper than another request.
    _longest_skip = _STEP_BYTES

    def __init__(
        self, fetch: Callable[[int], Download], settings: Settings, replay: Replay | None = None
    ) -> None:
        self.backoff = Backoff(settings)
        self._fetch = fetch
        self._replay = replay or Replay()
        self._download: Download | None = None
        self._downloaded_to = self._position = 0
        self._size = self._replay.headers.size if self._replay.headers else None

    @property
    def content_type(self) -> str | None:
        self._start()
        return self._replay.headers.content_type if self._replay.headers else None

    @property
    def size(self) -> int | None:
        """None until the end, if the server does not tell."""
        self._start()
        return self._size

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._position

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        while whence == io.SEEK_END and self.size is None:
            self._position += len(self._some(_STEP_BYTES))
        self._position = max(offset + (0, self._position, self._size or 0)[whence], 0)
        return self._position

    def read(self, size: int | None = -1) -> bytes:
        left = size if size is not None and size >= 0 else 1 << 62
        parts = []
        while left and (part := self._some(min(left, _STEP_BYTES))):
            parts.append(part)
            self._position += len(part)
            left -= len(part)
        return b"".join(parts)

    read1 = read

    def close(self) -> None:
        self._hang_up()
        super().close()

    def _start(self) -> None:
        if self._replay.headers is None:
            self._some(1)

    def _some(self, size: int) -> bytes:
        """Some bytes from the current position; none only at the end."""
        if self._position < self._replay.length:
            return self._replay.read(self._position, size)
        while self._size is None or self._position < self._size:
            try:
                data = self._receive(size)
            except TryAgain as failure:
                self._hang_up()
                self.backoff.wait(failure, under_way=self._replay.headers is not None)
            else:
                self.backoff.moved_on()
                return data
        return b""

    def _receive(self, size: int) -> bytes:
        skip = self._position - self._downloaded_to
        if not self._download or not 0 <= skip <= self._longest_skip:
            self._connect()
        # A server that ignores `Range` starts over, and what we have already is passed by.
        while self._downloaded_to < self._position:
            if not self._next(min(self._position - self._downloaded_to, _STEP_BYTES)):
                return b""
        return self._next(size)

    def _next(self, size: int) -> bytes:
        assert self._download
        data = self._download.read(size)
        if not data and self._downloaded_to < (self._size or 0):
            raise TryAgain("the connection closed early")
        if self._downloaded_to == self._replay.length:
            self._replay.append(data)
        self._downloaded_to += len(data)
        if not data:
            self._size = self._downloaded_to
        return data

    def _connect(self) -> None:
        self._hang_up()
        download = self._download = self._fetch(self._position)
        first = self._replay.begin(Headers(download.size, download.version, download.content_type))
        for before, now in ((first.size, download.size), (first.version, download.version)):
            if before is not None and now is not None and before != now:
                raise InputFailed("download", "The file changed on the server while it was read.")
        if download.start > self._position:
            raise _other_range()
        self._downloaded_to = download.start
        self._size = self._size if download.size is None else download.size

    def _hang_up(self) -> None:
        if self._download:
            self._download.close()
        self._download = None


def content_range(header: str | None, length: int | None) -> tuple[int, int | None]:
    """Where an answer's body starts in its file, and the size of that file if it is told."""
    match = re.fullmatch(r"bytes (?:(\d+)-\d+|\*)/(\d+|\*)", (header or "").strip())
    if not match:
        return 0, length
    return int(match[1] or 0), None if match[2] == "*" else int(match[2])


def range_header(start: int, end: int | None) -> dict[str, str]:
    if not start and end is None:
        return {}
    return {"Range": f"bytes={start}-{'' if end is None else end - 1}"}


def _other_range() -> InputFailed:
    return InputFailed("download", "The server sent another range than was asked for.")
