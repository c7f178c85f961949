"""The start of a download, kept so that it can be read again without asking the server."""

import io
import pickle
from contextlib import suppress
from typing import IO, NamedTuple, Self

# In memory: enough that a file can be sniffed and then read from its start.
_MEMORY_BYTES = 1 << 20
# In a sparse file, each download has a slot: its length, its headers, and then its bytes.
_SLOT_BYTES = 1 << 32
_LENGTH_BYTES, _HEADER_BYTES = 8, 1 << 12


class Headers(NamedTuple):
    size: int | None
    version: str | None
    content_type: str | None


class Replay:
    """Keeps bytes while there is room. In a file, they outlast the process that fetched them."""

    def __init__(
        self, file: IO[bytes] | None = None, start: int = 0, room: int = _MEMORY_BYTES
    ) -> None:
        self._file, self._start, self._room = file or io.BytesIO(), start, room
        self.length = int.from_bytes(self._read(0, _LENGTH_BYTES))
        self.headers: Headers | None = None
        if self.length:
            self.headers = pickle.loads(self._read(_LENGTH_BYTES, _HEADER_BYTES))

    @classmethod
    def in_slot(cls, file: IO[bytes], number: int) -> Self:
        with suppress(OSError):  # past the largest file that the file system allows
            return cls(file, number * _SLOT_BYTES, _SLOT_BYTES // 2)
        return cls()

    def begin(self, headers: Headers) -> Headers:
        """Those of the first answer, which the kept bytes belong to."""
        if self.headers is None:
            self.headers, packed = headers, pickle.dumps(headers)
            if _LENGTH_BYTES + len(packed) > _HEADER_BYTES:
                self._room = 0
            else:
                self._write(_LENGTH_BYTES, packed)
        return self.headers

    def read(self, position: int, size: int) -> bytes:
        return self._read(_HEADER_BYTES + position, min(size, self.length - position))

    def append(self, data: bytes) -> None:
        if self.length < self._room and self._write(_HEADER_BYTES + self.length, data):
            self.length += len(data)
            self._write(0, self.length.to_bytes(_LENGTH_BYTES))

    def _read(self, at: int, size: int) -> bytes:
        self._file.seek(self._start + at)
        return self._file.read(size)

    def _write(self, at: int, data: bytes) -> bool:
        with suppress(OSError):  # a full disk only costs a second download
            self._file.seek(self._start + at)
            if self._file.write(data) == len(data):
                return True
        self._room = 0
        return False
