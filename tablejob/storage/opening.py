"""From an address to its store, or to its bytes. Clients are imported late, as they are slow to."""

import os
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import IO, NamedTuple, cast

from tablejob.errors import InputFailed, UsageError
from tablejob.settings import Settings
from tablejob.storage.addresses import CLOUDS, is_http, normalised, scheme_of, without_secrets
from tablejob.storage.cloud import CloudStore
from tablejob.storage.disk import DiskStore
from tablejob.storage.downloads import RemoteFile
from tablejob.storage.replay import Replay
from tablejob.storage.store import Store


class Input(NamedTuple):
    """One file to read. `address` may hold secrets; `source` is what is shown and stored.

    An input is read again when its `size` or `version` is known to differ from the last time.
    """

    source: str
    address: str
    size: int | None = None
    version: str | None = None


def store_at(address: str | os.PathLike[str], settings: Settings | None = None) -> Store:
    address = normalised(os.fspath(address))
    if is_http(address) or not address:
        shown = without_secrets(address)
        raise UsageError(
            "An output must be a folder or an address in a store (s3://, gs://, abfss://, hdfs://),"
            f" not {shown!r}."
        )
    if scheme_of(address):
        return _cloud_store(address, settings or Settings())
    return DiskStore(Path(address).resolve())


def bucket_of(address: str, settings: Settings) -> tuple[CloudStore, str]:
    """The whole bucket as a store, and the key in it."""
    scheme, _, rest = address.partition("://")
    bucket, _, key = rest.partition("/")
    return _cloud_store(f"{scheme}://{bucket}", settings), key


def open_address(address: str, settings: Settings, replay: Replay | None = None) -> IO[bytes]:
    """A file that streams and can seek."""
    if is_http(address):
        from tablejob.storage import http

        return cast(IO[bytes], RemoteFile(partial(http.fetch, address, settings), settings, replay))
    if scheme_of(address):
        bucket, key = bucket_of(address, settings)
        return cast(IO[bytes], RemoteFile(partial(bucket.fetch, key), settings, replay))
    try:
        return Path(address).open("rb")
    except OSError as error:
        reason = "missing" if isinstance(error, FileNotFoundError) else "unreadable"
        raise InputFailed(reason, f"Cannot open the file: {error.strerror}.") from None


def is_gone(address: str, settings: Settings) -> bool:
    """Whether a file is certainly not there. A web server is not asked."""
    if is_http(address):
        return False
    store, name = bucket_of(address, settings) if scheme_of(address) else (store_at("/"), address)
    try:
        return store.stat(name) is None
    except OSError:
        return False


def _cloud_store(address: str, settings: Settings) -> CloudStore:
    store: CloudStore = resolve_name(CLOUDS[address.partition("://")[0]])(address, settings)
    return store
