"""Lists that people save by hand: packed or not, in UTF-8 or UTF-16, with any line ends."""

import codecs
import gzip
import io
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, cast

from tablejob.core.hosts import host_named
from tablejob.errors import InputFailed, UsageError
from tablejob.settings import Settings
from tablejob.storage.addresses import normalised, without_secrets
from tablejob.storage.opening import open_address

_MARKS = {codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}
_FAILURES = (InputFailed, OSError, EOFError, zlib.error)


@contextmanager
def reading_text(address: str, what: str, settings: Settings) -> Iterator[IO[str]]:
    """A failure is a `UsageError` that calls the file `what`."""
    cannot = f"Cannot read the {what} {without_secrets(address)}"
    try:
        with open_address(address, settings) as file:
            is_packed = _start(file) == b"\x1f\x8b"
            content = cast(IO[bytes], gzip.GzipFile(fileobj=file, mode="rb")) if is_packed else file
            with io.TextIOWrapper(content, _encoding(_start(content))) as text:
                yield text
    except UnicodeError:
        raise UsageError(f"{cannot}: it is not UTF-8 or UTF-16 text.") from None
    except _FAILURES as error:
        raise UsageError(f"{cannot}: {str(error).rstrip('.')}.") from None


def read_hosts(path: str | os.PathLike[str], settings: Settings | None = None) -> Iterator[str]:
    """One host a line; `#` starts a comment."""
    address = normalised(os.fspath(path))
    with reading_text(address, "list of hosts", settings or Settings()) as lines:
        for number, line in enumerate(lines, 1):
            try:
                if name := line.partition("#")[0].strip().lstrip("\ufeff"):
                    yield host_named(name)
            except UsageError as error:
                raise UsageError(f"{without_secrets(address)}, line {number}: {error}") from None


def _start(file: IO[bytes]) -> bytes:
    start = file.read(2)
    file.seek(0)
    return start


def _encoding(start: bytes) -> str:
    if start.count(0) == 1:  # UTF-16 without a mark
        return "utf-16-be" if start.startswith(b"\0") else "utf-16-le"
    return _MARKS.get(start, "utf-8-sig")
