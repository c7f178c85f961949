"""Hosts as users name them. Each stands for its subdomains too."""

import re
from collections.abc import Set
from contextlib import suppress
from urllib.parse import urlsplit

from tablejob.errors import UsageError

_NO_HOST = re.compile(r"""^$|[\s*,;|^"'<>]""")
_PLAIN_HOST = re.compile(r"[a-z0-9-]+(?:\.[a-z0-9-]+)*")
_USUAL_ADDRESS = re.compile(r"https?://([a-z0-9.-]+)/")  # `urlsplit` takes ten times as long


def host_of(url: str | None) -> str | None:
    """The column `host`."""
    if usual := _USUAL_ADDRESS.match(url or ""):
        return usual[1]
    try:
        return urlsplit(url or "").hostname
    except ValueError:
        return None


def host_named(name: str) -> str:
    """The host that a user means by `Example.org`, `*.example.org` or an address."""
    if _PLAIN_HOST.fullmatch(name):  # a list may have a million
        return name
    bare = name.strip().removeprefix("*.").removeprefix(".")
    host = host_of(bare if "://" in bare else f"//{bare}") or ""
    if _NO_HOST.search(host):
        raise UsageError(f"Expected a host such as example.org, not {name!r}.")
    return canonical_host(host)


def is_among(host: str | None, hosts: Set[str]) -> bool:
    rest = canonical_host(host) if host else ""
    while rest and rest not in hosts:
        rest = rest.partition(".")[2]
    return bool(rest)


def canonical_host(host: str) -> str:
    if not host.isascii():
        with suppress(UnicodeError):
            host = host.encode("idna").decode()
    return host.lower().rstrip(".")
