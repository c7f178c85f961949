"""Addresses, and how to show them without their secrets."""

import os
import re
from urllib.parse import unquote, urlsplit

from tablejob.errors import UsageError

_SCHEME = re.compile(r"([a-z][a-z0-9+.-]+)://", re.IGNORECASE)
_USER_AND_PASSWORD = re.compile(r"(?<=://)[^/?#\s]*@")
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


def normalised(name: str) -> str:
    """A path, an http(s):// address or an s3:// address."""
    scheme = scheme_of(name)
    if scheme == "file":
        return unquote(urlsplit(name).path)
    if scheme in ("s3", "s3a", "s3n"):
        return without_secrets("s3://" + name.partition("://")[2])
    if scheme and not is_http(name):
        raise UsageError(f"Cannot use {scheme}:// addresses; use a path, http(s):// or s3://.")
    return name if scheme else os.path.expanduser(name)  # noqa: PTH111


def without_secrets(text: str) -> str:
    """Take user names, passwords, signatures and tokens out of every address in a text."""
    if "@" in text:
        text = _USER_AND_PASSWORD.sub("", text)
    return _SECRET_PARAMETER.sub(r"\1***", text) if "?" in text else text
