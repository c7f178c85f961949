"""Whether a crawler cut a body off. Some say so of whole pages, and some do not say it at all."""

import re
from collections.abc import Mapping

# Common Crawl's limits. It cut at the first without saying so before crawl 2019-35.
SILENT_CUT, _LATER_CUT = 1 << 20, 5 << 20
_ARC_CUT = 500 << 10
_PAGE_END = re.compile(rb"</html\s*>(?:\s|<!--.*?-->)*+\Z", re.IGNORECASE | re.DOTALL)


def http_length(headers: Mapping[str, str]) -> int | None:
    length = headers.get("content-length", "")
    return int(length) if length.isdecimal() and len(length) < 19 else None


def was_cut(
    body: bytes, stored_size: int, cause: str | None, headers: Mapping[str, str], in_arc: bool
) -> bool:
    """`cause` is the record's `WARC-Truncated`; `stored_size` is the body's before decoding."""
    sizes = (len(body), stored_size)
    if SILENT_CUT in sizes or (in_arc and _ARC_CUT in sizes):
        return True
    # A little may be missing from a whole body, as when its line ends were converted.
    if max(sizes) < 0.9 * (http_length(headers) or 0) and len(body) == stored_size:
        return True
    if cause is None:
        return False
    # In 2014 Common Crawl said "length" of every page that came without an HTTP length.
    return cause.lower() != "length" or _LATER_CUT in sizes or not _PAGE_END.search(body[-4096:])
