"""A remote file that is read with one request, and with more only when that one breaks."""

import io
import random
import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from tablejob.errors import InputFailed, TablejobError
from tablejob.settings import Settings

_LONGEST_WAIT_SECONDS = 60.0
# Failures that seldom pass by themselves, such as an unknown host, get this many tries.
_FEW_TRIES = 5
# Kept, so that a file can be sniffed and then read from its start without asking again.
_HEAD_BYTES = 1 << 20


class TryAgain(Exception):
    """A request failed in a way that may pass. `final` is raised if it does not."""

    def __init__(
        self,
        cause: str,
        *,
        throttled: bool = False,
        wait: float = 0.0,
        final: TablejobError | None = None,
    ) -> None:
        super().__init__(cause)
        self.throttled = throttled
        self.wait = wait
        self.final = final


class Download(NamedTuple):
    """An answer whose body begins at `start`. `read` raises `TryAgain` when the line breaks."""

    read: Callable[[int], bytes]
    close: Callable[[], None]
    start: int
    size: int | None
    version: str | None
    content_type: str | None


@dataclass
class Patience:
    """Growing, jittered waits. The count starts afresh whenever the download moves on."""

    settings: Settings
    retries: int = 0
    _in_a_row: int = 0
    _unexplained: int = 0

    def wait(self, failure: TryAgain, under_way: bool) -> None:
        self._in_a_row += 1
        self._unexplained += not failure.throttled
        few = _FEW_TRIES * (2 if under_way else 1)
        if self._in_a_row >= self.settings.max_tries or self._unexplained >= few:
            tries = f"{self._in_a_row} {'try' if self._in_a_row == 1 else 'tries'}"
            raise failure.final or InputFailed("download", f"Gave up after {tries}: {failure}.")
        self.retries += 1
        ceiling = self.settings.retry_seconds * 2 ** min(self._in_a_row - 1, 20)
        pause = min(ceiling, _LONGEST_WAIT_SECONDS) * random.uniform(0.5, 1)
        time.sleep(max(pause, min(failure.wait, 10 * _LONGEST_WAIT_SECONDS)))

    def moved_on(self) -> None:
        self._in_a_row = self._unexplained = 0


class RemoteFile(io.BufferedIOBase):
    """A file to read and seek in. `fetch(offset)` starts a download from there."""

    def __init__(self, fetch: Callable[[int], Download], settings: Settings) -> None:
        self.patience = Patience(settings)
        self._fetch = fetch
        self._first: Download | None = None
        self._download: Download | None = None
        self._downloaded_to = self._position = 0
        self._head = bytearray()
        self._size: int | None = None

    @property
    def content_type(self) -> str | None:
        self._start()
        return self._first.content_type if self._first else None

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
            self._position += len(self._some(_HEAD_BYTES))
        self._position = max(offset + (0, self._position, self._size or 0)[whence], 0)
        return self._position

    def read(self, size: int | None = -1) -> bytes:
        left = size if size is not None and size >= 0 else 1 << 62
        parts = []
        while left and (part := self._some(min(left, _HEAD_BYTES))):
            parts.append(part)
            self._position += len(part)
            left -= len(part)
        return b"".join(parts)

    def close(self) -> None:
        self._hang_up()
        super().close()

    def _start(self) -> None:
        if self._first is None:
            self._some(1)

    def _some(self, size: int) -> bytes:
        """Some bytes from the current position; none only at the end."""
        if self._position < len(self._head):
            return bytes(self._head[self._position : self._position + size])
        while self._size is None or self._position < self._size:
            try:
                data = self._receive(size)
            except TryAgain as failure:
                self._hang_up()
                self.patience.wait(failure, under_way=self._first is not None)
            else:
                self.patience.moved_on()
                return data
        return b""

    def _receive(self, size: int) -> bytes:
        if not self._download or not 0 <= self._position - self._downloaded_to <= _HEAD_BYTES:
            self._connect()
        # A server that ignores `Range` starts over, and what we have already is passed by.
        while self._downloaded_to < self._position:
            if not self._next(min(self._position - self._downloaded_to, _HEAD_BYTES)):
                return b""
        return self._next(size)

    def _next(self, size: int) -> bytes:
        assert self._download
        data = self._download.read(size)
        if not data and self._downloaded_to < (self._size or 0):
            raise TryAgain("the connection closed early")
        if self._downloaded_to == len(self._head) < _HEAD_BYTES:
            self._head += data
        self._downloaded_to += len(data)
        if not data:
            self._size = self._downloaded_to
        return data

    def _connect(self) -> None:
        self._hang_up()
        download = self._download = self._fetch(self._position)
        first = self._first = self._first or download
        for before, now in ((first.size, download.size), (first.version, download.version)):
            if before is not None and now is not None and before != now:
                raise InputFailed("download", "The file changed on the server while it was read.")
        if download.start > self._position:
            raise InputFailed("download", "The server sent another range than was asked for.")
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
