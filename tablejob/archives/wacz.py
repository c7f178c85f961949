"""The archives inside a zip file, as in WACZ."""

import zipfile
import zlib
from collections.abc import Callable, Iterator
from typing import IO

from tablejob.archives.sniff import is_archive_name
from tablejob.core.document import Document, Problem
from tablejob.core.tally import Tally
from tablejob.errors import InputFailed


def holds_archives(file: IO[bytes]) -> bool:
    return zipfile.is_zipfile(file) and any(map(is_archive_name, _zip(file).namelist()))


def read_archives(
    file: IO[bytes],
    read: Callable[[IO[bytes]], Iterator[Document | Problem]],
    source: str,
    tally: Tally,
) -> Iterator[Document | Problem]:
    package = _zip(file)
    entries = [entry for entry in package.infolist() if is_archive_name(entry.filename)]
    if not entries:
        raise InputFailed("unknown-format", "The file is a zip file with no WARC file in it.")
    for entry in entries:
        try:
            base = _stored_at(file, entry)
            with package.open(entry) as inner:
                for item in read(inner):
                    yield _moved(item, base)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, InputFailed) as error:
            if isinstance(error, InputFailed) and error.reason == "download":
                raise
            tally.damaged = True
            yield Problem(source, None, None, "corrupt", f"{entry.filename}: {error}")


def _zip(file: IO[bytes]) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(file)
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise InputFailed("corrupt", f"The zip file is cut off or damaged: {error}.") from None


def _stored_at(file: IO[bytes], entry: zipfile.ZipInfo) -> int | None:
    """Where an entry's bytes lie in the zip file, if they lie there unchanged."""
    if entry.header_offset < 0:
        raise zipfile.BadZipFile("bytes are missing before it")
    if entry.compress_type != zipfile.ZIP_STORED:
        return None
    file.seek(entry.header_offset + 26)
    name_and_extra = (int.from_bytes(file.read(2), "little") for _ in range(2))
    return entry.header_offset + 30 + sum(name_and_extra)


def _moved(item: Document | Problem, base: int | None) -> Document | Problem:
    offset = None if base is None or item.record_offset is None else base + item.record_offset
    if isinstance(item, Problem):
        return item._replace(record_offset=offset)
    item.record_offset = offset
    item.record_length = None if offset is None else item.record_length
    return item
