"""The one interface to files: a folder on a disk, or a prefix in a cloud's storage."""

import shutil
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from typing import IO, NamedTuple


class Entry(NamedTuple):
    """A file as a listing shows it. `version` is another whenever the file is."""

    name: str
    size: int
    version: str


class Ranges(NamedTuple):
    """One version of a file, of which `read(start, end)` gives exactly those bytes."""

    size: int
    read: Callable[[int, int], bytes]


class Store(ABC):
    """Names are relative, with `/` between their parts. A file appears whole or not at all, and
    is listed from then on. Every failure is an `OSError`. A store can be pickled for a task.
    """

    address: str
    # How many files it pays to work on at once.
    concurrency: int

    @abstractmethod
    def files(self, folder: str, deep: bool = False) -> Iterator[Entry]:
        """The files in a folder, with `deep` also those below it. No folder means no files."""

    @abstractmethod
    def stat(self, name: str) -> Entry | None: ...

    @abstractmethod
    def read(self, name: str) -> bytes | None:
        """The whole file; None if there is none."""

    @abstractmethod
    def ranges(self, name: str, size: int | None = None) -> AbstractContextManager[Ranges]:
        """Raises `FileNotFoundError`. A `size` from a listing may save a request."""

    @abstractmethod
    def writing(self, name: str) -> AbstractContextManager[IO[bytes]]:
        """A file that takes the place of `name` if the block ends without an error."""

    @abstractmethod
    def remove(self, name: str) -> None:
        """Remove a file that was seen. Raises `PermissionError` where that is not allowed."""

    def write(self, name: str, data: bytes) -> None:
        with self.writing(name) as file:
            file.write(data)

    def put(self, name: str, content: IO[bytes]) -> None:
        content.seek(0)
        with self.writing(name) as file:
            shutil.copyfileobj(content, file)

    def discard(self, name: str, blank: bytes = b"") -> None:
        """Remove a file, or for a role that may not delete, make it one that holds nothing."""
        try:
            self.remove(name)
        except PermissionError:
            self.write(name, blank)
