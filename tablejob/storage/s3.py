"""S3 and stores like it, through boto3, so that Spark needs no extra jars."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any

import boto3
import urllib3
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError, ParamValidationError

from tablejob.errors import InputFailed, JobStopped, UsageError
from tablejob.settings import Settings
from tablejob.storage.addresses import without_secrets
from tablejob.storage.remote import Download, Patience, TryAgain, content_range

FAILURES = (BotoCoreError, ClientError, urllib3.exceptions.HTTPError)
_READ_BYTES = 1 << 16
_CREDENTIAL_CODES = ("ExpiredToken", "InvalidToken", "TokenRefreshRequired", "RequestExpired")


def split(address: str) -> tuple[str, str]:
    """The bucket and the key."""
    bucket, _, key = address.partition("://")[2].partition("/")
    return bucket, key


def client(settings: Settings, tries: int = 1) -> Any:
    """Credentials, and unless the settings give them the endpoint and region, are boto3's."""
    return _client(settings.s3_endpoint, settings.s3_region, settings.timeout_seconds, tries)


@lru_cache(maxsize=4)
def _client(endpoint: str | None, region: str | None, timeout: float, tries: int) -> Any:
    config = Config(
        connect_timeout=timeout,
        read_timeout=timeout,
        max_pool_connections=32,
        retries={"mode": "standard", "total_max_attempts": tries},
        # Stores other than Amazon's often lack the newer checksums.
        request_checksum_calculation="when_required",
        response_checksum_validation="when_required",
    )
    try:
        return boto3.Session().client("s3", region, endpoint_url=endpoint, config=config)
    except ValueError as error:
        raise UsageError(f"Cannot use S3: {without_secrets(str(error))}.") from None


def fetch(address: str, settings: Settings, offset: int) -> Download:
    bucket, key = split(address)
    from_offset = {"Range": f"bytes={offset}-"} if offset else {}
    try:
        answer = client(settings).get_object(Bucket=bucket, Key=key, **from_offset)
    except FAILURES as error:
        raise _failure(error, bucket) from None
    start, size = content_range(answer.get("ContentRange"), answer.get("ContentLength"))
    body, version = answer["Body"], answer.get("ETag")
    read = partial(_read, body)
    return Download(read, body.close, start, size, version, answer.get("ContentType"))


def objects(address: str, settings: Settings) -> Iterator[tuple[str, int]]:
    """The address and size of each object whose address starts with the given one."""
    bucket, prefix = split(address)
    patience = Patience(settings)
    page: dict[str, str] = {}
    while True:
        try:
            answer = client(settings).list_objects_v2(Bucket=bucket, Prefix=prefix, **page)
        except FAILURES as error:
            if not isinstance(failure := _failure(error, bucket), TryAgain):
                raise failure from None
            patience.wait(failure, under_way=bool(page))
            continue
        patience.moved_on()
        for item in answer.get("Contents", ()):
            yield f"s3://{bucket}/{item['Key']}", item["Size"]
        if not answer.get("IsTruncated"):
            return
        page = {"ContinuationToken": answer["NextContinuationToken"]}


def describe(error: Exception) -> str:
    """What went wrong. A store's own message is left out, as it may quote the access key."""
    if isinstance(error, ClientError):
        return f"S3 answered {_status(error)} {_code(error)}"
    return without_secrets(" ".join(str(error).split())).rstrip(".")


def _read(body: Any, size: int) -> bytes:
    try:
        data: bytes = body.read(min(size, _READ_BYTES))
    except (*FAILURES, OSError) as error:
        raise TryAgain(describe(error)) from None
    return data


def _status(error: Any) -> int:
    return int(error.response.get("ResponseMetadata", {}).get("HTTPStatusCode", 0))


def _code(error: Any) -> str:
    return str(error.response.get("Error", {}).get("Code", ""))


def _failure(error: Exception, bucket: str) -> Exception:
    said = describe(error)
    status, code = (_status(error), _code(error)) if isinstance(error, ClientError) else (0, "")
    if status in (401, 403) or code in _CREDENTIAL_CODES or "Credential" in type(error).__name__:
        _client.cache_clear()  # a new client looks the credentials up afresh
        advice = f"No access to the bucket {bucket} ({said}); check the AWS credentials."
        return TryAgain(said, final=JobStopped(advice))
    if status == 404:
        return InputFailed("missing", f"{said}.")
    is_lasting = 300 <= status < 500 and status not in (408, 429) and code != "RequestTimeout"
    if is_lasting or isinstance(error, ParamValidationError):
        return InputFailed("download", f"{said}.")
    return TryAgain(said, throttled=status in (429, 503))
