"""A parsed page: its tree of tables, and what it says about itself."""

import re
from collections.abc import Iterator
from html import unescape

from selectolax.lexbor import LexborHTMLParser

from tablejob.core.document import Document
from tablejob.core.lazy import lazy
from tablejob.core.markup import SourceRow
from tablejob.errors import Refused
from tablejob.html import dom
from tablejob.html.dom import Node, Reader
from tablejob.html.elements import CONTEXT_CHARACTERS, HEADINGS
from tablejob.text import charset

# In XML these are empty elements; to an HTML parser they swallow the rest of the page.
_SELF_CLOSED = re.compile(rb"<(script|style|title|textarea|iframe|select|a)(\s[^<>]*)?/>")
_GROUP_RANKS = {"thead": 0, "tfoot": 2}


def markup_with_tables(document: Document) -> bytes | None:
    """The page in UTF-8, or None if it has no table: most pages cost only this search."""
    body, label = document.body, document.charset
    if not dom.READER.has_table(body) and not charset.is_utf16(body, label):
        return None
    markup = charset.to_utf8(body, label)
    if document.media_type == "application/xhtml+xml":
        markup = _SELF_CLOSED.sub(rb"<\1\2></\1>", markup)
    return markup


class Tree:
    """A parsed page with its reader. Whoever holds a node must hold this too, to keep it alive."""

    def __init__(self, markup: bytes | str, reader: Reader) -> None:
        self.reader = reader
        self._parser = LexborHTMLParser(markup)
        root = self._parser.root
        self.landmarks = reader.landmarks(reader.handle(root)) if root is not None else []

    def nodes(self, name: str) -> Iterator[Node]:
        return (node for tag, node in self.landmarks if tag == name)


class PageTable:
    """A `table` element. It knows its place among the others, and reads the rest when asked."""

    def __init__(
        self, tree: Tree, node: Node, index: int, heading: "_Heading | None", parent: int | None
    ) -> None:
        self._tree = tree
        self._node = node
        self._heading = heading
        self.identity = tree.reader.identity(node)
        self.index = index
        # Indexes, not tables: with no cycles, a page's memory is freed as soon as it is done.
        self.parent = parent
        self.children: list[int] = []
        self.depth = 1

    @property
    def is_leaf(self) -> bool:
        return not self.children

    @lazy
    def _content(self) -> tuple[str, list[SourceRow], list[str]]:
        return self._tree.reader.read_table(self._node)

    @property
    def caption(self) -> str:
        return self._content[0]

    @lazy
    def rows(self) -> list[SourceRow]:
        return _in_shown_order(self._content[1])

    @property
    def strays(self) -> list[str]:
        """The tags that stand between the rows, such as `form` and `colgroup`."""
        return self._content[2]

    @lazy
    def attributes(self) -> dict[str, str]:
        return self._tree.reader.attributes(self._node)

    @property
    def ancestors(self) -> list[str]:
        """The tags around the table, from the inside out, as far as the enclosing table."""
        return [tag for tag, _ in self._tree.reader.ancestors(self._node, "table")]

    @property
    def heading(self) -> str:
        return self._heading.nearest_text() if self._heading else ""

    @lazy
    def text_before(self) -> str:
        return self._tree.reader.text_before(self._node)[-CONTEXT_CHARACTERS:].lstrip()

    @lazy
    def text_after(self) -> str:
        return self._tree.reader.text_after(self._node)[:CONTEXT_CHARACTERS].rstrip()

    @property
    def html(self) -> str:
        return self._tree.reader.markup(self._node)


class _Heading:
    """The headings of a page up to some point."""

    def __init__(self, tree: Tree, nodes: list[Node], texts: dict[int, str]) -> None:
        self._tree, self._nodes, self._texts, self._count = tree, nodes, texts, len(nodes)

    def nearest_text(self) -> str:
        """The text of the last one that shows any."""
        text = ""
        for number in reversed(range(self._count)):
            if number + 1 in self._texts:
                text = self._texts[number + 1]
                break
            if text := self._tree.reader.text(self._nodes[number])[:CONTEXT_CHARACTERS].rstrip():
                break
        self._texts[self._count] = text
        return text


class Page:
    """A page, parsed once. `tables` holds every `table` element, in document order."""

    def __init__(self, markup: bytes | str, max_nesting: int, reader: Reader = dom.READER) -> None:
        self._tree = Tree(markup, reader)
        self.tables = _outline(self._tree, max_nesting)

    @property
    def title(self) -> str | None:
        reader = self._tree.reader
        for node in self._tree.nodes("title"):
            if all(tag != "svg" for tag, _ in reader.ancestors(node, "svg")):
                return " ".join(_title_text(reader.markup(node)).split()) or None
        return None

    @property
    def language(self) -> str | None:
        root = next(self._attributes_of("html"), {})
        return root.get("lang") or root.get("xml:lang")

    @property
    def base(self) -> str | None:
        return next((tag["href"] for tag in self._attributes_of("base") if "href" in tag), None)

    @property
    def robots(self) -> list[str]:
        metas = self._attributes_of("meta")
        named = (meta for meta in metas if meta.get("name", "").strip().lower() == "robots")
        return [meta.get("content", "") for meta in named]

    def _attributes_of(self, name: str) -> Iterator[dict[str, str]]:
        return map(self._tree.reader.attributes, self._tree.nodes(name))


def _title_text(markup: str) -> str:
    return unescape(markup[markup.rfind(">", 0, -1) + 1 : -len("</title>")])


def _outline(tree: Tree, max_nesting: int) -> list[PageTable]:
    tables: list[PageTable] = []
    by_identity: dict[int, PageTable] = {}
    headings: list[Node] = []
    heading_texts: dict[int, str] = {}
    for tag, node in tree.landmarks:
        if tag in HEADINGS:
            headings.append(node)
        elif tag == "table":
            around = tree.reader.ancestors(node, "table")[-1][1]
            parent = by_identity.get(tree.reader.identity(around))
            heading = _Heading(tree, headings, heading_texts) if headings else None
            table = PageTable(tree, node, len(tables), heading, parent.index if parent else None)
            if parent:
                parent.children.append(table.index)
                table.depth = parent.depth + 1
            if table.depth > max_nesting:
                raise Refused("too-deep", f"Tables are nested more than {max_nesting} deep.")
            tables.append(table)
            by_identity[table.identity] = table
    return tables


def _in_shown_order(rows: list[SourceRow]) -> list[SourceRow]:
    """A browser moves the first head to the top and the first foot to the bottom."""
    firsts = {row.section: row.group for row in reversed(rows)}
    ranks = {firsts[section]: rank for section, rank in _GROUP_RANKS.items() if section in firsts}
    return sorted(rows, key=lambda row: ranks.get(row.group, 1)) if ranks else rows
