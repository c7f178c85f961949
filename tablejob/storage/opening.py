"""Open an input, wherever it is."""

from functools import partial
from pathlib import Path
from typing import IO, NamedTuple, cast

from tablejob.errors import InputFailed
from tablejob.settings import Settings
from tablejob.storage.addresses import is_http, scheme_of
from tablejob.storage.remote import RemoteFile


class Input(NamedTuple):
    """One file to read. `address` may hold secrets; `source` is what is shown and stored."""

    source: str
    address: str
    size: int | None = None


def open_address(address: str, settings: Settings) -> IO[bytes]:
    """A file that streams and can seek. The clients are imported late, as they are slow to."""
    if is_http(address):
        from tablejob.storage import http

        return cast(IO[bytes], RemoteFile(partial(http.fetch, address, settings), settings))
    if scheme_of(address) == "s3":
        from tablejob.storage import s3

        return cast(IO[bytes], RemoteFile(partial(s3.fetch, address, settings), settings))
    try:
        return Path(address).open("rb")
    except OSError as error:
        reason = "missing" if isinstance(error, FileNotFoundError) else "unreadable"
        raise InputFailed(reason, f"Cannot open the file: {error.strerror}.") from None
