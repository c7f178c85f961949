"""Where an output lives: a folder on a file system, or a prefix in S3.

A file appears whole or not at all. Names are relative, with `/` between their parts.
"""

import os
import shutil
import tempfile
import uuid
from abc import ABC, abstractmethod
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress
from os import PathLike
from pathlib import Path
from typing import IO, Any

from tablejob.errors import UsageError
from tablejob.settings import Settings
from tablejob.storage.addresses import normalised, scheme_of, without_secrets

# Outside the Parquet folders, so that no reader meets an unfinished file.
_UNFINISHED = "_work/unfinished"
_S3_TRIES = 10


class Store(ABC):
    """Every failure is an `OSError`. A store can be pickled and sent to a task."""

    address: str

    @abstractmethod
    def names(self, folder: str) -> list[str]:
        """The files in a folder, sorted, each with the folder before it."""

    @abstractmethod
    def open(self, name: str) -> IO[bytes]:
        """A file that can seek. Raises `FileNotFoundError`."""

    @abstractmethod
    def writing(self, name: str) -> AbstractContextManager[IO[bytes]]:
        """A file that takes the place of `name` if the block ends without an error."""

    @abstractmethod
    def remove(self, name: str) -> None:
        """Remove a file, if it is there."""

    @abstractmethod
    def remove_folder(self, folder: str) -> None: ...

    @abstractmethod
    def remove_unfinished(self, stems: set[str]) -> None:
        """Remove what killed writers left of the files with these stems."""

    def read(self, name: str) -> bytes | None:
        try:
            with self.open(name) as file:
                return file.read()
        except (FileNotFoundError, NotADirectoryError):
            return None

    def write(self, name: str, data: bytes) -> None:
        with self.writing(name) as file:
            file.write(data)


def store_at(address: str | PathLike[str], settings: Settings | None = None) -> Store:
    address = normalised(os.fspath(address))
    if scheme_of(address) == "s3":
        return S3Store(address, settings or Settings())
    if scheme_of(address) or not address:
        shown = without_secrets(address)
        raise UsageError(f"An output must be a folder or an s3:// address, not {shown!r}.")
    return LocalStore(Path(address).resolve())


class LocalStore(Store):
    def __init__(self, root: Path) -> None:
        self.address = str(root)
        self._root = root

    def names(self, folder: str) -> list[str]:
        try:
            with os.scandir(self._root / folder) as entries:
                return sorted(f"{folder}/{entry.name}" for entry in entries if entry.is_file())
        except (FileNotFoundError, NotADirectoryError):
            return []

    def open(self, name: str) -> IO[bytes]:
        return (self._root / name).open("rb")

    @contextmanager
    def writing(self, name: str) -> Iterator[IO[bytes]]:
        path = self._root / name
        unfinished = self._root / _UNFINISHED / f".{path.stem}.{uuid.uuid4().hex}.tmp"
        unfinished.parent.mkdir(parents=True, exist_ok=True)
        try:
            with unfinished.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())  # a done mark must not outlive its tables in a power cut
            path.parent.mkdir(parents=True, exist_ok=True)
            unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)

    def remove(self, name: str) -> None:
        (self._root / name).unlink(missing_ok=True)

    def remove_folder(self, folder: str) -> None:
        with suppress(FileNotFoundError):
            shutil.rmtree(self._root / folder)

    def remove_unfinished(self, stems: set[str]) -> None:
        for name in self.names(_UNFINISHED):
            if name.partition("/.")[2].partition(".")[0] in stems:
                self.remove(name)


class S3Store(Store):
    """Files pass through the local temporary folder; an upload is atomic by itself."""

    def __init__(self, address: str, settings: Settings) -> None:
        self.address = address.rstrip("/")
        self._bucket, _, prefix = self.address.removeprefix("s3://").partition("/")
        self._prefix = f"{prefix}/" if prefix else ""
        self._settings = settings

    def names(self, folder: str) -> list[str]:
        return sorted(key.removeprefix(self._prefix) for key in self._keys(folder, Delimiter="/"))

    def open(self, name: str) -> IO[bytes]:
        file = tempfile.SpooledTemporaryFile(8 << 20)  # noqa: SIM115
        with self._client() as client:
            body = client.get_object(Bucket=self._bucket, Key=self._prefix + name)["Body"]
            shutil.copyfileobj(body, file)
        file.seek(0)
        return file

    @contextmanager
    def writing(self, name: str) -> Iterator[IO[bytes]]:
        with tempfile.TemporaryFile() as file:
            yield file
            file.seek(0)
            with self._client() as client:
                client.upload_fileobj(file, self._bucket, self._prefix + name)

    def remove(self, name: str) -> None:
        with self._client() as client:
            client.delete_object(Bucket=self._bucket, Key=self._prefix + name)

    def remove_folder(self, folder: str) -> None:
        names = [key.removeprefix(self._prefix) for key in self._keys(folder)]
        with ThreadPoolExecutor(16) as pool:
            list(pool.map(self.remove, names))

    def remove_unfinished(self, stems: set[str]) -> None:
        pass

    def _keys(self, folder: str, **options: str) -> list[str]:
        with self._client() as client:
            pages = client.get_paginator("list_objects_v2").paginate(
                Bucket=self._bucket, Prefix=f"{self._prefix}{folder}/", **options
            )
            return [item["Key"] for page in pages for item in page.get("Contents", ())]

    @contextmanager
    def _client(self) -> Iterator[Any]:
        from tablejob.storage import s3

        try:
            yield s3.client(self._settings, tries=min(self._settings.max_tries, _S3_TRIES))
        except s3.FAILURES as error:
            cause = s3.describe(error)
            kind = FileNotFoundError if cause.endswith("NoSuchKey") else OSError
            raise kind(None, cause) from None
