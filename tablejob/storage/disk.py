"""A store in a folder of a file system."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from tablejob.storage.store import Entry, Ranges, Store

# Where files are written before they get their names, so that no reader meets half of one.
UNFINISHED = "_work/unfinished"
_ABSENT = (FileNotFoundError, NotADirectoryError)


def unfinished_name(name: str) -> str:
    return f"{UNFINISHED}/.{Path(name).stem}.{uuid.uuid4().hex}.tmp"


def entry_of(name: str, status: os.stat_result) -> Entry:
    return Entry(name, status.st_size, str(status.st_mtime_ns))


def ranges_of(file: IO[bytes]) -> Ranges:
    def read(start: int, end: int) -> bytes:
        file.seek(start)
        return file.read(end - start)

    return Ranges(file.seek(0, os.SEEK_END), read)


class DiskStore(Store):
    concurrency = 1

    def __init__(self, root: Path) -> None:
        self.address = str(root)
        self._root = root

    def files(self, folder: str, deep: bool = False) -> Iterator[Entry]:
        with suppress(*_ABSENT), os.scandir(self._root / folder) as found:
            for item in found:
                name = f"{folder}/{item.name}"
                if deep and item.is_dir(follow_symlinks=False):
                    yield from self.files(name, deep)
                elif item.is_file() and (entry := self.stat(name)):
                    yield entry

    def stat(self, name: str) -> Entry | None:
        with suppress(*_ABSENT):
            return entry_of(name, (self._root / name).stat())
        return None

    def read(self, name: str) -> bytes | None:
        with suppress(*_ABSENT):
            return (self._root / name).read_bytes()
        return None

    @contextmanager
    def ranges(self, name: str, size: int | None = None) -> Iterator[Ranges]:
        with (self._root / name).open("rb") as file:
            yield ranges_of(file)

    @contextmanager
    def writing(self, name: str) -> Iterator[IO[bytes]]:
        path = self._root / name
        unfinished = self._root / unfinished_name(name)
        unfinished.parent.mkdir(parents=True, exist_ok=True)
        try:
            with unfinished.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())  # a done mark must not outlive its tables in a power cut
            path.parent.mkdir(parents=True, exist_ok=True)
            unfinished.replace(path)
        except OSError as error:
            error.filename = error.filename or str(path)
            raise
        finally:
            unfinished.unlink(missing_ok=True)

    def remove(self, name: str) -> None:
        (self._root / name).unlink(missing_ok=True)
