"""Train, validation and test: a site falls on one side, whatever else a corpus holds."""

import ipaddress
import math
import re
from bisect import bisect_right
from contextlib import suppress
from functools import cache, lru_cache
from hashlib import blake2b
from itertools import accumulate
from typing import Any, NamedTuple, Self

from publicsuffixlist import PublicSuffixList

from tablejob.core.hosts import canonical_host
from tablejob.errors import UsageError

# Part of a file's name, and of what Hugging Face allows.
SPLIT_NAME = "[A-Za-z][A-Za-z0-9_]*"
_PART = re.compile(rf"\s*({SPLIT_NAME})\s*=\s*(\d+\.?\d*|\.\d+)\s*%?\s*", re.ASCII)


class Splits(NamedTuple):
    """The weight of each split, in the order in which the user gave them."""

    weights: dict[str, float]

    @classmethod
    def of(cls, text: str) -> Self:
        weights: dict[str, float] = {}
        for part in text.split(","):
            if not (match := _PART.fullmatch(part)) or not 0 < float(match[2]) < math.inf:
                raise UsageError(
                    "--split takes names with weights above 0, such as "
                    f"train=98,validation=1,test=1, not {part!r}."
                )
            if match[1].lower() in map(str.lower, weights):
                raise UsageError(f"--split names {match[1]} twice.")
            if match[1].lower() == "all":
                raise UsageError("No split can be named all, which loaders take for every split.")
            weights[match[1]] = int(match[2]) if match[2].isdigit() else float(match[2])
        return cls(weights)

    def sides(self, sites: list[str]) -> list[str]:
        """The split of each. By sorted names, so that the order in the flag makes no difference."""
        names = sorted(self.weights)
        *bounds, total = accumulate(self.weights[name] for name in names)
        return [names[bisect_right(bounds, _position(site) * total)] for site in sites]


@lru_cache(maxsize=1 << 14)
def registered_domain(host: str) -> str:
    """`shop.farm.co.uk` gives `farm.co.uk`. An IP address, or a bare suffix, is its own."""
    host = canonical_host(host)
    with suppress(ValueError):
        return str(ipaddress.ip_address(host))
    return _suffixes().privatesuffix(host) or host


@cache
def _suffixes() -> Any:
    # The list's private part changes every week, and each change would move sites to other sides.
    return PublicSuffixList(only_icann=True)


def _position(site: str) -> float:
    """From 0 to 1. Stored data sets depend on this very function."""
    return int.from_bytes(blake2b(site.encode(), digest_size=8).digest()) / (1 << 64)
