"""The links in a table's cells, made absolute."""

from urllib.parse import urljoin

from tablejob.core.buffers import Buffer, Ints
from tablejob.core.grid import Grid
from tablejob.core.texts import Texts
from tablejob.html.markup import Markup

_SLASH, _QUERY, _FRAGMENT, _SEMICOLON, _COLON, _DOT, _SPACE, _OPEN, _CLOSE = b"/?#;:. []"


class Links:
    """Link n is in the cell that starts at `rows[n]` and `cols[n]`."""

    def __init__(self, room: int) -> None:
        self.rows, self.cols = Ints(room), Ints(room)
        self.urls = Texts(8 * room)

    def extend(self, others: "Links") -> None:
        self.rows.extend(others.rows)
        self.cols.extend(others.cols)
        self.urls.extend(others.urls)


class Resolver:
    """Resolves the links of one page. On one with no address, relative links stay as written."""

    def __init__(self, url: str | None, base: str | None) -> None:
        self.base: str = (base and absolute(url or "", base)) or url or ""
        self._prefixes: dict[bytes, bytes] = {}

    def links_of(self, markup: Markup, rows: Ints, grid: Grid) -> Links:
        """Each cell's distinct links."""
        links = Links(4)
        for number in range(grid.n_rows):
            col = 0
            for cell in range(markup.first_cell[rows.at(number)], markup.end_cell[rows.at(number)]):
                if markup.links_in(cell):
                    while grid.at(number, col) != cell:
                        col += 1
                    self._add_urls(markup, cell, links.urls)
                    while links.rows.size < links.urls.size:
                        links.rows.append(number)
                        links.cols.append(col)
        return links

    def write(self, hrefs: Buffer, start: int, end: int, out: Buffer) -> None:
        """What `absolute` gives. Most links need only something put before them."""
        plain = _plain_from(hrefs, start, end)
        if plain < 0:
            url = absolute(self.base, hrefs.decoded(start, end)) or ""
            out.write(url.encode("utf-8", "replace"))
        else:
            out.write(self._prefix(hrefs.part(start, plain)))
            out.copy(hrefs, plain, end)

    def _add_urls(self, markup: Markup, cell: int, urls: Texts) -> None:
        hrefs = markup.hrefs
        seen: set[bytes] | None = set() if markup.links_in(cell) > 1 else None
        for href in range(markup.first_href[cell], markup.end_href[cell]):
            start = urls.data.size
            self.write(hrefs.data, hrefs.start(href), hrefs.end(href), urls.data)
            if seen is not None:
                url = urls.data.part(start, urls.data.size)
                if url in seen:
                    urls.data.cut(start)
                seen.add(url)
            if urls.data.size > start:
                urls.close()

    def _prefix(self, opening: bytes) -> bytes:
        prefix = opening if opening.startswith(b"http") else self._prefixes.get(opening)
        if prefix is None:
            example = opening.decode() + "x"
            url = absolute(self.base, example) or example
            prefix = self._prefixes[opening] = url[:-1].encode("utf-8", "replace")
        return prefix


def absolute(base: str, href: str) -> str | None:
    href = href.strip()
    if href[:11].lower() == "javascript:":  # a script, not an address
        return None
    try:
        return urljoin(base, href)
    except ValueError:
        return href


def _plain_from(href: Buffer, start: int, end: int) -> int:
    """Where the part of a link begins that `urljoin` would leave as it is; -1 if it may not."""
    if start == end or href.at(end - 1) > 0x7F or href.at(start) > 0x7F:  # it may be white space
        return -1
    if href.at(start) in (_QUERY, _FRAGMENT):
        return start + 1 if _is_plain_tail(href, start, end) else -1
    plain = start + _scheme_length(href, start, end)
    if plain > start:
        path = _host_end(href, plain, end)
        return plain if path > plain and _is_plain_path(href, path, end, True) else -1
    plain += href.at(start) == _SLASH
    while href.starts_with(plain, end, b"../") or href.starts_with(plain, end, b"./"):
        plain += 3 if href.at(plain + 1) == _DOT else 2
    is_rooted = plain == start + 1
    if not is_rooted and (plain == end or href.at(plain) in (_QUERY, _FRAGMENT)):
        return -1
    return plain if _is_plain_path(href, plain, end, plain > start) else -1


def _scheme_length(href: Buffer, start: int, end: int) -> int:
    if href.starts_with(start, end, b"https://"):
        return 8
    if href.starts_with(start, end, b"http://"):
        return 7
    return 2 if href.starts_with(start, end, b"//") else 0


def _host_end(href: Buffer, start: int, end: int) -> int:
    """Where the path after a host starts; -1 if the host is unusual."""
    for at in range(start, end):
        byte = href.at(at)
        if byte == _SLASH:
            return at + 1 if at > start else -1
        if not _SPACE < byte < 0x7F or byte in (_QUERY, _FRAGMENT, _OPEN, _CLOSE):
            return -1
    return end


def _is_plain_path(href: Buffer, start: int, end: int, may_have_colon: bool) -> bool:
    """No segment is empty or starts with a dot, which would be tidied away."""
    opens_segment = True
    for at in range(start, end):
        byte = href.data[at]
        if byte in (_QUERY, _FRAGMENT):
            return _is_plain_tail(href, at, end)
        if byte <= _SPACE or byte == _SEMICOLON or (byte == _COLON and not may_have_colon):
            return False
        if opens_segment and byte in (_SLASH, _DOT):
            return False
        opens_segment = byte == _SLASH
        may_have_colon = may_have_colon or opens_segment
    return True


def _is_plain_tail(href: Buffer, start: int, end: int) -> bool:
    """A query and a fragment, neither of which is empty."""
    if href.at(end - 1) in (_QUERY, _FRAGMENT) or href.starts_with(start, end, b"?#"):
        return False
    at = start
    while at < end and href.data[at] > _SPACE:
        at += 1
    return at == end
