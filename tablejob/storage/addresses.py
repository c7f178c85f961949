"""Addresses, and how to show them without their secrets."""

import os
import re
from urllib.parse import unquote, urlsplit

from tablejob.errors import UsageError

COMMON_CRAWL = "https://data.commoncrawl.org/"
_COMMON_CRAWL_HOSTS = ("data.commoncrawl.org", "commoncrawl")  # the site, and the bucket

# The store of each scheme, and other names of those schemes.
CLOUDS = {
    "s3": "tablejob.storage.s3:S3Store",
    "gs": "tablejob.storage.gcs:GoogleStore",
    "abfss": "tablejob.storage.azure_blobs:AzureStore",
    "hdfs": "tablejob.storage.hdfs:HadoopStore",
}
_ALIASES = {"s3a": "s3", "s3n": "s3", "abfs": "abfss"}

_SCHEME = re.compile(r"([a-z][a-z0-9+.-]+)://", re.IGNORECASE)
# What stands before the @ of an address in Azure is its container.
_USER_AND_PASSWORD = re.compile(
    r"(?<=://)(?!(?:(?<=abfs://)|(?<=abfss://))[\w$-]+@)[^/?#\s]*@", re.IGNORECASE
)
_CONNECT_PARAMETERS = re.compile(r"(\bsc://[^/;\s]*)/?;[^\s'\"]*")
_SECRET_PARAMETER = re.compile(
    r"([?&][^=&\s]*?(?:sig|token|key|secret|credential|pass|pwd|auth|session|policy|expire|jwt"
    r"|x-amz-|x-goog-)[^=&\s]*=)[^&\s'\"]*",
    re.IGNORECASE,
)


def scheme_of(address: str) -> str | None:
    """The scheme in lower case, or None for a path."""
    match = _SCHEME.match(address)
    return match[1].lower() if match else None


def is_http(address: str) -> bool:
    return scheme_of(address) in ("http", "https")


def is_common_crawl(address: str) -> bool:
    return urlsplit(address).hostname in _COMMON_CRAWL_HOSTS


def normalised(name: str) -> str:
    """A path, an http(s):// address or a cloud's address."""
    scheme = scheme_of(name)
    if scheme == "file":
        return unquote(urlsplit(name).path)
    if scheme and (cloud := _ALIASES.get(scheme, scheme)) in CLOUDS:
        rest = name.partition("://")[2]
        is_at_home = cloud == "hdfs" and rest.startswith("/")  # on the cluster's own name node
        return without_secrets(f"{cloud}://{'default' * is_at_home}{rest}")
    if scheme and not is_http(name):
        known = ", ".join(f"{cloud}://" for cloud in CLOUDS)
        raise UsageError(f"Cannot use {scheme}:// addresses; use a path, {known} or http(s)://.")
    return name if scheme else os.path.expanduser(name)  # noqa: PTH111


def without_secrets(text: str) -> str:
    """Take user names, passwords, signatures and tokens out of every address in a text."""
    if "sc://" in text:
        text = _CONNECT_PARAMETERS.sub(r"\1", text)
    if "@" in text:
        text = _USER_AND_PASSWORD.sub("", text)
    return _SECRET_PARAMETER.sub(r"\1***", text) if "?" in text else text
