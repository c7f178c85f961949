"""S3 and stores like it, through boto3, so that Spark needs no extra jars."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import IO, Any

import boto3
import urllib3
from botocore import UNSIGNED
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError, ParamValidationError

from tablejob.errors import InputFailed, UsageError
from tablejob.storage.addresses import is_common_crawl, without_secrets
from tablejob.storage.cloud import CloudStore, failure_by_status, md5_of, no_access
from tablejob.storage.downloads import Download, content_range, range_header
from tablejob.storage.retries import TryAgain
from tablejob.storage.store import Entry

_FAILURES = (BotoCoreError, ClientError, urllib3.exceptions.HTTPError)
_READ_BYTES = 1 << 16
# Larger files go in parts. MD5, the one checksum that every store knows, is only for whole ones.
_LARGEST_PUT = 1 << 30
_CREDENTIAL_CODES = (
    *("ExpiredToken", "InvalidToken", "TokenRefreshRequired", "RequestExpired"),
    *("InvalidAccessKeyId", "SignatureDoesNotMatch", "RequestTimeTooSkewed"),
)
_making_a_client = threading.Lock()


class S3Store(CloudStore):
    def fetch(self, key: str, start: int = 0, end: int | None = None) -> Download:
        with self._client(key) as client:
            answer = client.get_object(
                Bucket=self._bucket, **self._payer, Key=key, **range_header(start, end)
            )
        start, size = content_range(answer.get("ContentRange"), answer.get("ContentLength"))
        body, version = answer["Body"], answer.get("ETag")
        read = partial(_read, body)
        return Download(read, body.close, start, size, version, answer.get("ContentType"))

    def _page(self, prefix: str, deep: bool, token: str | None) -> tuple[list[Entry], str | None]:
        options = {"Delimiter": None if deep else "/", "ContinuationToken": token}
        given = {name: value for name, value in options.items() if value}
        with self._client(prefix) as client:
            answer = client.list_objects_v2(
                Bucket=self._bucket, **self._payer, Prefix=prefix, **given
            )
        items = answer.get("Contents", ())
        entries = [Entry(item["Key"], item["Size"], item["ETag"]) for item in items]
        return entries, answer.get("NextContinuationToken")

    def _upload(self, key: str, content: IO[bytes]) -> None:
        with self._client(key) as client:
            if os.fstat(content.fileno()).st_size <= _LARGEST_PUT:
                client.put_object(
                    Bucket=self._bucket,
                    **self._payer,
                    Key=key,
                    Body=content,
                    ContentMD5=md5_of(content),
                )
            else:
                options = {**self._payer, "ChecksumAlgorithm": "CRC32"}
                client.upload_fileobj(content, self._bucket, key, options)

    def _delete(self, key: str) -> None:
        with self._client(key) as client:
            client.delete_object(Bucket=self._bucket, **self._payer, Key=key)

    @property
    def _payer(self) -> dict[str, str]:
        return {"RequestPayer": "requester"} if self._settings.requester_pays else {}

    @contextmanager
    def _client(self, key: str) -> Iterator[Any]:
        """Credentials, and unless the settings give them the endpoint and region, are boto3's."""
        settings = self._settings
        try:
            with _making_a_client:
                client = _client(
                    settings.s3_endpoint,
                    settings.s3_region,
                    settings.timeout_seconds,
                    settings.anonymous,
                )
            yield client
        except _FAILURES as error:
            raise _failure(error, f"s3://{self._bucket}/{key}") from None


@lru_cache(maxsize=4)
def _client(endpoint: str | None, region: str | None, timeout: float, anonymous: bool) -> Any:
    config = Config(
        connect_timeout=timeout,
        read_timeout=timeout,
        signature_version=UNSIGNED if anonymous else None,
        max_pool_connections=32,
        retries={"mode": "standard", "total_max_attempts": 1},  # retries.py decides
        # Stores other than Amazon's often lack the newer checksums.
        request_checksum_calculation="when_required",
        response_checksum_validation="when_required",
    )
    try:
        return boto3.Session().client("s3", region, endpoint_url=endpoint, config=config)
    except ValueError as error:
        raise UsageError(f"Cannot use S3: {without_secrets(str(error))}.") from None


def _read(body: Any, size: int) -> bytes:
    try:
        data: bytes = body.read(min(size, _READ_BYTES))
    except (*_FAILURES, OSError) as error:
        raise TryAgain(_described(error)) from None
    return data


def _status_and_code(error: Exception) -> tuple[int, str]:
    answer = error.response if isinstance(error, ClientError) else {}
    status = answer.get("ResponseMetadata", {}).get("HTTPStatusCode", 0)
    return int(status), str(answer.get("Error", {}).get("Code", ""))


def _described(error: Exception) -> str:
    """What went wrong. A store's own message is left out, as it may quote the access key."""
    if isinstance(error, ClientError):
        return "S3 answered {} {}".format(*_status_and_code(error))
    return without_secrets(" ".join(str(error).split())).rstrip(".")


def _failure(error: Exception, address: str) -> Exception:
    said, (status, code) = _described(error), _status_and_code(error)
    is_refused_by_crawl = status == 403 and is_common_crawl(address)
    if code in _CREDENTIAL_CODES or "Credential" in type(error).__name__ or is_refused_by_crawl:
        _client.cache_clear()  # a new client looks the credentials up afresh
        return no_access(address, said, "AWS")
    if isinstance(error, ParamValidationError):
        return InputFailed("download", f"{said}.")
    return failure_by_status(status, said, may_pass=code in ("RequestTimeout", "BadDigest"))
