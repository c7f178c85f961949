"""The links in a table's cells, made absolute."""

from urllib.parse import urljoin

from tablejob.html.grid import Layout
from tablejob.table import Link


def base_address(url: str | None, base: str | None) -> str:
    """What relative links resolve against: the page's `base` tag, else its own address."""
    return _absolute(url or "", base or "") or url or ""


def links_of(layout: Layout, base: str) -> list[Link]:
    """Each cell's distinct links. On a page with no address, relative ones stay as written."""
    return [
        Link(row, col, url)
        for row, col, cell in layout.starts()
        if cell.links
        for url in dict.fromkeys(_absolute(base, href) for href in cell.links)
        if url
    ]


def _absolute(base: str, href: str) -> str | None:
    href = href.strip()
    if href[:11].lower() == "javascript:":  # a script, not an address
        return None
    try:
        return urljoin(base, href)
    except ValueError:
        return href
