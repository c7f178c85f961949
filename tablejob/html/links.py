"""The links in a table's cells, made absolute."""

import re
from functools import lru_cache
from urllib.parse import urljoin

from tablejob.html.grid import Layout
from tablejob.table import Link

# Most links need only something put before them, which is ten times as fast as `urljoin`. These
# have no empty part and no segment that starts with a dot, which it would tidy away.
_SEGMENT = r"[^\x00-\x20/?#;:.][^\x00-\x20/?#;]*+"
_TAIL = r"(?:\?[^\x00-\x20#]++)?+(?:#[^\x00-\x20]++)?+"
_PATH = rf"(?:{_SEGMENT}/)*+(?:{_SEGMENT})?+{_TAIL}"
_SIMPLE = re.compile(
    rf"(?P<absolute>https?://[\w.:-]++/{_PATH})|(?P<rooted>/{_PATH})"
    rf"|(?P<beside>(?![^/]*:|[?#]|$){_PATH})|(?P<fragment>#[^\x00-\x20]++)",
    re.ASCII,
)


def base_address(url: str | None, base: str | None) -> str:
    """What relative links resolve against: the page's `base` tag, else its own address."""
    return (base and absolute(url or "", base)) or url or ""


def links_of(layout: Layout, base: str) -> list[Link]:
    """Each cell's distinct links. On a page with no address, relative ones stay as written."""
    return [
        Link(row, col, url)
        for row, col, cell in layout.starts()
        if cell.links
        for url in dict.fromkeys([absolute(base, href) for href in cell.links])
        if url
    ]


def absolute(base: str, href: str) -> str | None:
    href = href.strip()
    if href[:11].lower() == "javascript:":  # a script, not an address
        return None
    try:
        simple = _SIMPLE.fullmatch(href)
        return _prefix(base, simple.lastgroup) + href if simple else urljoin(base, href)
    except ValueError:
        return href


@lru_cache(maxsize=16)
def _prefix(base: str, form: str) -> str:
    example = {"absolute": "http://x/", "rooted": "/x", "beside": "x", "fragment": "#x"}[form]
    return urljoin(base, example).removesuffix(example)
