"""What all clouds' stores share. Each adds four requests, made once, through its own library."""

import base64
import errno
import hashlib
import tempfile
from abc import abstractmethod
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from typing import IO, TypeVar

from tablejob.errors import InputFailed, JobStopped
from tablejob.settings import MIB, Settings
from tablejob.storage.downloads import Download
from tablejob.storage.retries import Backoff, TryAgain
from tablejob.storage.store import Entry, Ranges, Store

T = TypeVar("T")

_ERROR_NUMBERS = {"missing": errno.ENOENT, "forbidden": errno.EACCES}


class CloudStore(Store):
    """The four requests take keys within the bucket. They raise `TryAgain` for what may pass,
    `InputFailed` for what concerns that file, and `JobStopped` for what concerns all.
    """

    concurrency = 16

    def __init__(self, address: str, settings: Settings) -> None:
        self.address = address.rstrip("/")
        self._bucket, _, prefix = self.address.partition("://")[2].partition("/")
        self._prefix = f"{prefix}/" if prefix else ""
        self._settings = settings

    @abstractmethod
    def fetch(self, key: str, start: int = 0, end: int | None = None) -> Download: ...

    @abstractmethod
    def _page(self, prefix: str, deep: bool, token: str | None) -> tuple[list[Entry], str | None]:
        """Some of the files whose keys start so, in order, and the token for the next ones."""

    @abstractmethod
    def _upload(self, key: str, content: IO[bytes]) -> None: ...

    @abstractmethod
    def _delete(self, key: str) -> None: ...

    def files(self, folder: str, deep: bool = False) -> Iterator[Entry]:
        return self.starting_with(f"{folder}/", deep)

    def starting_with(self, start: str, deep: bool) -> Iterator[Entry]:
        token = None
        while True:
            page, token = self._retried(start, partial(self._page, deep=deep, token=token))
            for entry in page:
                if not entry.name.endswith("/"):  # some tools mark folders so
                    yield entry._replace(name=entry.name.removeprefix(self._prefix))
            if not token:
                return

    def stat(self, name: str) -> Entry | None:
        first = next(self.starting_with(name, deep=False), None)
        return first if first and first.name == name else None

    def read(self, name: str) -> bytes | None:
        with suppress(FileNotFoundError):
            return self._retried(name, self._bytes)[0]
        return None

    @contextmanager
    def ranges(self, name: str, size: int | None = None) -> Iterator[Ranges]:
        if size is None:
            if not (entry := self.stat(name)):
                raise FileNotFoundError(errno.ENOENT, "No such file", f"{self.address}/{name}")
            size = entry.size
        versions = set()

        def read(start: int, end: int) -> bytes:
            data, download = self._retried(name, partial(self._bytes, start=start, end=end))
            versions.add(download.version)
            if len(versions) > 1 or download.size != size:
                raise OSError(None, "it changed while it was read", f"{self.address}/{name}")
            return data

        yield Ranges(size, read)

    @contextmanager
    def writing(self, name: str) -> Iterator[IO[bytes]]:
        """Through the temporary folder, so that an upload can be repeated and is never half."""

        def upload(key: str) -> None:
            # A handle of its own, since libraries close what they are given.
            with open(file.fileno(), "rb", closefd=False) as content:
                content.seek(0)
                self._upload(key, content)

        with tempfile.TemporaryFile() as file:
            yield file
            file.flush()
            self._retried(name, upload, under_way=True)

    def remove(self, name: str) -> None:
        with suppress(FileNotFoundError):  # a repeated request finds it gone
            self._retried(name, self._delete)

    def _bytes(self, key: str, start: int = 0, end: int | None = None) -> tuple[bytes, Download]:
        with closing(self.fetch(key, start, end)) as download:
            return download.whole(start, end), download

    def _retried(self, name: str, request: Callable[[str], T], under_way: bool = False) -> T:
        try:
            return Backoff(self._settings).retried(partial(request, self._prefix + name), under_way)
        except (InputFailed, JobStopped) as error:
            number = _ERROR_NUMBERS.get(getattr(error, "reason", ""))
            raise OSError(number, str(error).rstrip("."), f"{self.address}/{name}") from None


def md5_of(content: IO[bytes]) -> str:
    """In base 64, for the store to check an upload against. The file is left at its start."""
    digest = hashlib.md5(usedforsecurity=False)
    while block := content.read(MIB):
        digest.update(block)
    content.seek(0)
    return base64.b64encode(digest.digest()).decode()


def no_access(address: str, said: str, cloud: str) -> TryAgain:
    """Credentials may be renewed meanwhile; if not, no other file will fare better."""
    advice = f"No access to {address} ({said}); check the {cloud} credentials."
    return TryAgain(said, final=JobStopped(advice))


def failure_by_status(status: int, said: str, may_pass: bool) -> Exception:
    """The status is 0 where there was no answer."""
    if status in (401, 403, 404):
        return InputFailed("missing" if status == 404 else "forbidden", f"{said}.")
    if 300 <= status < 500 and status not in (408, 429) and not may_pass:
        return InputFailed("download", f"{said}.")
    return TryAgain(said, throttled=status in (429, 503))
