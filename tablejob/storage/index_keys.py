"""The SURT keys by which Common Crawl sorts its index: `com,example)/path`."""

import re
from collections.abc import Collection, Iterator

import pyarrow as pa
import pyarrow.compute as pc

_WWW = re.compile(r"(?:www\d*\.)*")
_IPV4 = re.compile(r"\d+(?:\.\d+){3}")
# A host's labels are followed by `)`, by `,` and a subdomain, or by `:` and a port.
_FIRST, _PAST = b")", b";"


class HostKeys:
    """Ranges that hold every key of some hosts and their subdomains, and few others."""

    def __init__(self, hosts: Collection[str]) -> None:
        self._is_known = all(host.isascii() and ":" not in host for host in hosts)
        starts = pa.array((start for host in hosts for start in _starts(host)), pa.binary())
        self._lows = pc.binary_join_element_wise(starts, _FIRST, b"")
        self._highs = pc.binary_join_element_wise(starts, _PAST, b"")

    def may_lie_between(self, least: bytes, most: bytes) -> bool:
        overlaps = pc.and_(pc.less_equal(self._lows, most), pc.greater(self._highs, least))
        return not self._is_known or bool(pc.any(overlaps).as_py())


def _starts(host: str) -> Iterator[bytes]:
    match = _WWW.match(host)
    yield ",".join(reversed(host[match.end() if match else 0 :].split("."))).encode()
    if _IPV4.fullmatch(host):  # not every maker of keys reverses these
        yield host.encode()
