"""Downloads over HTTP and HTTPS."""

import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import partial
from http.client import HTTPException
from typing import Any

import requests
import urllib3

from tablejob.core.version import VERSION
from tablejob.errors import InputFailed, JobStopped
from tablejob.settings import Settings
from tablejob.storage.addresses import is_common_crawl, without_secrets
from tablejob.storage.downloads import Download, content_range, range_header
from tablejob.storage.retries import TryAgain

_HEADERS = {"User-Agent": f"tablejob/{VERSION}", "Accept-Encoding": "identity"}
_REASONS = {401: "forbidden", 403: "forbidden", 404: "missing", 410: "missing"}
_BROKEN_LINE = (OSError, HTTPException, urllib3.exceptions.HTTPError)


def request(
    method: str,
    address: str,
    settings: Settings,
    session: requests.Session | None = None,
    **options: Any,
) -> requests.Response:
    """One try. The answer's status is 2xx or 416, and its body is still to be read."""
    options["headers"] = {**_HEADERS, **options.get("headers", {})}
    send = session.request if session else requests.request
    try:
        answer = send(method, address, stream=True, timeout=settings.timeout_seconds, **options)
    except (ValueError, requests.TooManyRedirects) as error:
        raise InputFailed("download", f"The address is not usable: {_cause(error)}.") from None
    except _BROKEN_LINE as error:
        raise TryAgain(_cause(error)) from None
    if answer.status_code // 100 != 2 and answer.status_code != 416:
        answer.close()
        raise _failure(answer, address)
    return answer


def fetch(
    address: str,
    settings: Settings,
    offset: int = 0,
    end: int | None = None,
    session: requests.Session | None = None,
) -> Download:
    answer = request("GET", address, settings, session, headers=range_header(offset, end))
    if answer.status_code == 416 and offset:  # the line broke just as the file ended
        return Download(lambda size: b"", answer.close, offset, None, None, None)
    if answer.status_code not in (200, 206):
        answer.close()
        raise _failure(answer, address)
    length = answer.headers.get("Content-Length", "")
    start, size = content_range(
        answer.headers.get("Content-Range") if answer.status_code == 206 else None,
        int(length) if length.isdecimal() and answer.status_code == 200 else None,
    )
    version, content_type = answer.headers.get("ETag"), answer.headers.get("Content-Type")
    return Download(partial(_read, answer), answer.close, start, size, version, content_type)


def _read(answer: requests.Response, size: int) -> bytes:
    try:
        # Unlike `read`, this hands over what came before the line broke.
        return answer.raw.read1(size, decode_content=False) or b""
    except _BROKEN_LINE as error:
        raise TryAgain(_cause(error)) from None


def _failure(answer: requests.Response, address: str) -> Exception:
    status = answer.status_code
    said = f"the server answered {status} {answer.reason or ''}".rstrip()
    if status == 403 and is_common_crawl(address):
        return JobStopped(
            f"{without_secrets(address)} was answered with 403 Forbidden, so no more is asked for. "
            "Common Crawl does this after too many requests: wait some hours, lower max_downloads "
            "or read from s3://commoncrawl/, then run the same command to go on."
        )
    if status in (408, 429) or status >= 500:
        return TryAgain(said, throttled=status in (429, 503), wait=_asked_wait(answer))
    return InputFailed(_REASONS.get(status, "download"), f"T{said[1:]}.")


def _asked_wait(answer: requests.Response) -> float:
    """`Retry-After` is seconds or a date, which counts by the server's own clock."""
    asked, now = answer.headers.get("Retry-After", "").strip(), answer.headers.get("Date")
    if asked.isdecimal():
        return float(asked)
    with suppress(ValueError, OverflowError):
        since = parsedate_to_datetime(now).timestamp() if now else time.time()
        return parsedate_to_datetime(asked).timestamp() - since
    return 0.0


def _cause(error: BaseException) -> str:
    """The innermost message: the layers above it only repeat the address."""
    while inner := error.__cause__ or error.__context__:
        error = inner
    return without_secrets(str(error) or type(error).__name__)
