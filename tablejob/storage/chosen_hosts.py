"""The hosts that the settings choose. Tasks hold them all; the driver needs only their digests."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
from typing import NamedTuple, Self

import numpy as np

from tablejob.core.hosts import is_among
from tablejob.errors import UsageError
from tablejob.settings import Settings
from tablejob.storage.addresses import normalised, without_secrets
from tablejob.storage.opening import version_of
from tablejob.storage.text_files import read_hosts


class ChosenHosts(NamedTuple):
    """An exclusion wins, and a page with no host passes only exclusions."""

    wanted: frozenset[str]
    excluded: frozenset[str]

    def passes(self, host: str | None) -> bool:
        is_wanted = not self.wanted or is_among(host, self.wanted)
        return is_wanted and not is_among(host, self.excluded)


@dataclass(frozen=True)
class _Named:
    """Equal to another only while its files are unchanged, so that it can key a cache."""

    hosts: tuple[str, ...]
    files: tuple[tuple[str, str | None], ...]
    settings: Settings = field(compare=False)

    @classmethod
    def of(cls, hosts: tuple[str, ...], files: Iterable[str], settings: Settings) -> Self:
        versions = ((file, version_of(normalised(file), settings)) for file in files)
        return cls(hosts, tuple(versions), settings)

    def __iter__(self) -> Iterator[str]:
        return chain(self.hosts, *(read_hosts(file, self.settings) for file, _ in self.files))


def chosen_hosts(settings: Settings) -> ChosenHosts | None:
    """None if every host passes."""
    chosen = ChosenHosts(*map(_as_set, _named(settings)))
    return chosen if any(chosen) else None


def selection_of(settings: Settings) -> dict[str, str | None]:
    """What the filters choose, however they were written. Raises `UsageError` for a bad list."""
    for host in filter(os.path.isfile, settings.host + settings.exclude_host):
        raise UsageError(f"{host} is a file; a list of hosts goes to --hosts or --exclude-hosts.")
    wanted, excluded = map(_digest, _named(settings))
    if settings.hosts_file and not wanted:
        raise UsageError(f"The list {without_secrets(settings.hosts_file[0])} names no host.")
    parts = {"hosts": wanted, "excluded_hosts": excluded, "languages": ",".join(settings.language)}
    return {name: value for name, value in parts.items() if value}


def _named(settings: Settings) -> tuple[_Named, _Named]:
    return (
        _Named.of(settings.host, settings.hosts_file, settings),
        _Named.of(settings.exclude_host, settings.exclude_hosts_file, settings),
    )


@lru_cache(maxsize=2)
def _as_set(named: _Named) -> frozenset[str]:
    return frozenset(named)


@lru_cache(maxsize=2)
def _digest(named: _Named) -> str | None:
    hashes = bytearray()
    for host in named:
        hashes += hashlib.blake2b(host.encode(), digest_size=8).digest()
    distinct = np.unique(np.frombuffer(hashes, "<u8"))
    return hashlib.sha256(distinct.tobytes()).hexdigest()[:24] if hashes else None
