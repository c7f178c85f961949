"""From an address to its store, or to its bytes. Clients are imported late, as they are slow to."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import IO, NamedTuple, cast

from tablejob.errors import InputFailed, UsageError
from tablejob.settings import Settings
from tablejob.storage.addresses import CLOUDS, is_http, normalised, scheme_of, without_secrets
from tablejob.storage.captures import Wanted
from tablejob.storage.cloud import CloudStore
from tablejob.storage.disk import DiskStore, ranges_of
from tablejob.storage.downloads import Download, RemoteFile
from tablejob.storage.ranges import RangedFile, shared_among
from tablejob.storage.replay import Replay
from tablejob.storage.store import Ranges, Store


class Input(NamedTuple):
    """One file to read. `address` may hold secrets; `source` is what is shown and stored.

    An input is read again when its `size` or `version` is known to differ from the last time.
    """

    source: str
    address: str
    size: int | None = None
    version: str | None = None
    # Set where only some of its records are to be fetched.
    wanted: Wanted | None = None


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
    if scheme_of(address):
        return cast(IO[bytes], RemoteFile(_fetcher(address, settings), settings, replay))
    try:
        return Path(address).open("rb")
    except OSError as error:
        reason = "missing" if isinstance(error, FileNotFoundError) else "unreadable"
        raise InputFailed(reason, f"Cannot open the file: {error.strerror}.") from None


def open_ranges(address: str, settings: Settings) -> IO[bytes]:
    """A local file, or a `RangedFile`, which over HTTP keeps to one task's share of the rate."""
    if not scheme_of(address):
        return open_address(address, settings)
    pause = settings.max_downloads / settings.max_requests_per_second if is_http(address) else 0
    return cast(IO[bytes], RangedFile(_fetcher(address, settings), settings, pause))


@contextmanager
def ranges_at(address: str, settings: Settings) -> Iterator[Ranges]:
    """As `Store.ranges`, for any address."""
    try:
        with open_ranges(address, settings) as file:
            if not isinstance(file, RangedFile):
                yield ranges_of(file)
            elif file.size is None:
                raise InputFailed("download", "The server does not tell its size.")
            else:
                yield Ranges(file.size, file.read_range)
    except InputFailed as error:
        raise OSError(None, error.detail.rstrip("."), without_secrets(address)) from None


def version_of(address: str, settings: Settings) -> str | None:
    """None if the file cannot be reached, which whoever reads it will be told."""
    with suppress(InputFailed), open_ranges(address, shared_among(1, settings)) as file:
        if isinstance(file, RangedFile):
            return f"{file.size} {file.version}"
        return "{0.st_size} {0.st_mtime_ns}".format(os.fstat(file.fileno()))
    return None


def is_gone(address: str, settings: Settings) -> bool:
    """Whether a file is certainly not there. A web server is not asked."""
    if is_http(address):
        return False
    store, name = bucket_of(address, settings) if scheme_of(address) else (store_at("/"), address)
    try:
        return store.stat(name) is None
    except OSError:
        return False


def _fetcher(address: str, settings: Settings) -> Callable[..., Download]:
    if is_http(address):
        from tablejob.storage import http

        return partial(http.fetch, address, settings)
    bucket, key = bucket_of(address, settings)
    return partial(bucket.fetch, key)


def _cloud_store(address: str, settings: Settings) -> CloudStore:
    store: CloudStore = resolve_name(CLOUDS[address.partition("://")[0]])(address, settings)
    return store
