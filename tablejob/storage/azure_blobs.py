"""Azure's storage, with or without a hierarchical namespace, through its Blob API."""

import os
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import IO, Any

from tablejob.errors import UsageError
from tablejob.settings import MIB, Settings
from tablejob.storage.cloud import CloudStore, failure_by_status, no_access
from tablejob.storage.downloads import Download, content_range
from tablejob.storage.store import Entry

try:
    from azure.core.exceptions import AzureError, ClientAuthenticationError
    from azure.identity import DefaultAzureCredential
    from azure.storage.blob import BlobProperties, BlobServiceClient, ContainerClient
except ImportError:
    raise UsageError("abfss:// needs Azure's library, which the extra `azure` installs.") from None

_AUTHORITY = re.compile(r"(?P<container>[^@]+)@(?P<account>\w+)\.(?:dfs|blob)\.(?P<domain>.+)")
_making_a_client = threading.Lock()


class AzureStore(CloudStore):
    def __init__(self, address: str, settings: Settings) -> None:
        super().__init__(address, settings)
        if not (match := _AUTHORITY.fullmatch(self._bucket)):
            raise UsageError(
                f"Expected abfss://CONTAINER@ACCOUNT.dfs.core.windows.net/PATH, found {address}."
            )
        self._container, self._account, self._domain = match.groups()

    def fetch(self, key: str, start: int = 0, end: int | None = None) -> Download:
        # An empty file has no range, not even that from 0.
        offset, length = (start or None, None) if end is None else (start, end - start)
        with self._client() as client:
            stream = client.download_blob(key, offset, length, decompress=False)

        def read(size: int) -> bytes:
            with self._client():
                return stream.read(size)

        file = stream.properties
        size = content_range(file.content_range, file.size)[1]
        kind = file.content_settings.content_type
        return Download(read, lambda: None, start, size, file.etag, kind)

    def _page(self, prefix: str, deep: bool, token: str | None) -> tuple[list[Entry], str | None]:
        with self._client() as client:
            listing = client.list_blobs if deep else client.walk_blobs
            pages: Any = listing(prefix or None, ["metadata"]).by_page(token)
            files = filter(_is_file, next(pages))
            entries = [Entry(file.name, file.size, file.etag) for file in files]
        return entries, pages.continuation_token

    def _upload(self, key: str, content: IO[bytes]) -> None:
        with self._client() as client:
            client.upload_blob(key, content, overwrite=True, validate_content=True)

    def _delete(self, key: str) -> None:
        with self._client() as client:
            client.delete_blob(key)

    @contextmanager
    def _client(self) -> Iterator[ContainerClient]:
        settings = self._settings
        try:
            with _making_a_client:
                service = _service(
                    self._account, self._domain, settings.anonymous, settings.timeout_seconds
                )
            yield service.get_container_client(self._container)
        except AzureError as error:
            raise _failure(error, self.address) from None


def _is_file(item: object) -> bool:
    """A hierarchical namespace lists its folders as empty files."""
    return isinstance(item, BlobProperties) and "hdi_isfolder" not in (item.metadata or {})


@lru_cache(maxsize=4)
def _service(account: str, domain: str, anonymous: bool, timeout: float) -> BlobServiceClient:
    """With this account's connection string, else a key or token, else Azure's default ways."""
    options: dict[str, Any] = {
        "retry_total": 0,  # retries.py decides
        "connection_timeout": timeout,
        "read_timeout": timeout,
        "max_single_get_size": 8 * MIB,
        "max_chunk_get_size": 16 * MIB,
        "max_single_put_size": 512 * MIB,  # the blocks of two attempts at one file could mix
    }
    url = f"https://{account}.blob.{domain}"
    secret = os.environ.get("AZURE_STORAGE_KEY") or os.environ.get("AZURE_STORAGE_SAS_TOKEN")
    if connection := os.environ.get("AZURE_STORAGE_CONNECTION_STRING"):
        try:
            service = BlobServiceClient.from_connection_string(connection, **options)
        except ValueError:
            raise UsageError("AZURE_STORAGE_CONNECTION_STRING is no connection string.") from None
        if service.account_name == account and not anonymous:
            return service
        if service.account_name == account:
            url = service.url.partition("?")[0]
    credential = None if anonymous else secret or DefaultAzureCredential()
    return BlobServiceClient(url, credential, **options)


def _failure(error: AzureError, address: str) -> Exception:
    """The library's own message is left out, as it may quote a signature."""
    status, code = getattr(error, "status_code", 0) or 0, getattr(error, "error_code", "") or ""
    code = getattr(code, "value", code)
    said = f"Azure answered {status} {code}".rstrip() if status else type(error).__name__
    if isinstance(error, ClientAuthenticationError) or code == "AuthorizationFailure":
        _service.cache_clear()
        return no_access(address, said, "Azure")
    return failure_by_status(status, said, may_pass=code == "Md5Mismatch")
