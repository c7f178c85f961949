"""Lists of hosts, each of which stands for its subdomains too."""

import re
from collections.abc import Set
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from tablejob.errors import UsageError

_NO_HOST = re.compile(r"^$|[\s*,;]")


def host_named(name: str) -> str:
    """The host that a user means by `Example.org`, `*.example.org` or an address."""
    bare = name.strip().removeprefix("*.").removeprefix(".")
    with suppress(ValueError):
        host = urlsplit(bare if "://" in bare else f"//{bare}").hostname or ""
        if not _NO_HOST.search(host):
            return _canonical(host)
    raise UsageError(f"Expected a host such as example.org, not {name!r}.")


def is_among(host: str | None, hosts: Set[str]) -> bool:
    labels = _canonical(host).split(".") if host else []
    return any(".".join(labels[at:]) in hosts for at in range(len(labels)))


def read_hosts(path: Path) -> list[str]:
    """One host a line; `#` starts a comment."""
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except OSError as error:
        raise UsageError(f"Cannot read the list of hosts {path}: {error.strerror}.") from None
    except UnicodeError:
        raise UsageError(f"The list of hosts {path} is not UTF-8 text.") from None
    return [host for line in lines if (host := line.partition("#")[0].strip())]


def _canonical(host: str) -> str:
    if not host.isascii():
        with suppress(UnicodeError):
            host = host.encode("idna").decode()
    return host.lower().rstrip(".")
