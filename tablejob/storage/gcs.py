"""Google Cloud Storage, through its JSON API."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import IO, Any
from urllib.parse import quote, urlencode

import requests

from tablejob.errors import JobStopped, UsageError
from tablejob.storage import http
from tablejob.storage.cloud import CloudStore, md5_of, no_access
from tablejob.storage.downloads import Download
from tablejob.storage.retries import TryAgain
from tablejob.storage.store import Entry

try:
    import google.auth
    from google.auth.exceptions import GoogleAuthError
    from google.auth.transport.requests import AuthorizedSession
except ImportError:
    raise UsageError("gs:// needs Google's library, which the extra `gs` installs.") from None

_ENDPOINT = "https://storage.googleapis.com"
_SCOPE = "https://www.googleapis.com/auth/devstorage.read_write"
_LISTED = "items(name,size,generation),nextPageToken"
_signing_in = threading.Lock()


class GoogleStore(CloudStore):
    def fetch(self, key: str, start: int = 0, end: int | None = None) -> Download:
        with self._client("download/storage", key, alt="media") as (session, url):
            return http.fetch(url, self._settings, start, end, session=session)

    def _page(self, prefix: str, deep: bool, token: str | None) -> tuple[list[Entry], str | None]:
        query = {"prefix": prefix, "delimiter": None if deep else "/", "pageToken": token}
        with self._client("storage", fields=_LISTED, **query) as (session, url):
            answer = http.request("GET", url, self._settings, session).json()
        items = answer.get("items", ())
        entries = [Entry(item["name"], int(item["size"]), item["generation"]) for item in items]
        return entries, answer.get("nextPageToken")

    def _upload(self, key: str, content: IO[bytes]) -> None:
        md5 = md5_of(content)
        headers = {"X-Goog-Hash": f"md5={md5}", "Content-Type": "application/octet-stream"}
        # requests would send an empty file in chunks, as one of unknown length.
        body = content if os.fstat(content.fileno()).st_size else b""
        with self._client("upload/storage", uploadType="media", name=key) as (session, url):
            http.request("POST", url, self._settings, session, data=body, headers=headers).json()

    def _delete(self, key: str) -> None:
        with self._client("storage", key) as (session, url):
            http.request("DELETE", url, self._settings, session).close()

    @contextmanager
    def _client(
        self, service: str, key: str = "", /, **query: str | None
    ) -> Iterator[tuple[requests.Session, str]]:
        """A session, and the address of the bucket's objects or of one of them."""
        endpoint = os.environ.get("STORAGE_EMULATOR_HOST", _ENDPOINT).rstrip("/")
        path = f"{service}/v1/b/{self._bucket}/o/{quote(key, safe='')}".rstrip("/")
        try:
            with _signing_in:
                session, project = _session(self._settings.anonymous)
            if self._settings.requester_pays:
                if not project:
                    raise JobStopped("requester_pays needs a project; set GOOGLE_CLOUD_PROJECT.")
                query["userProject"] = project
            given = {name: value for name, value in query.items() if value}
            yield session, f"{endpoint}/{path}?{urlencode(given)}"
        except GoogleAuthError as error:
            _session.cache_clear()
            raise no_access(self.address, type(error).__name__, "Google") from None
        except requests.RequestException as error:  # while an answer was read
            raise TryAgain(type(error).__name__) from None


@lru_cache
def _session(anonymous: bool) -> tuple[requests.Session, str | None]:
    """With Google's default credentials, and the project that pays."""
    if anonymous:
        return requests.Session(), None
    credentials: Any
    credentials, project = google.auth.default([_SCOPE])
    # It would repeat a refused upload from where its file has got to.
    session = AuthorizedSession(credentials, max_refresh_attempts=0)  # type: ignore[no-untyped-call]
    return session, credentials.quota_project_id or project
