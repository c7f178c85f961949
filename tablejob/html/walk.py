"""Read a parsed page in plain Python. This is the reference that _kernel.c is held to.

Nothing here recurses: pages nest deeper than Python's stack.
"""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborNode

from tablejob.core.markup import SourceCell, SourceRow
from tablejob.html.elements import (
    BLOCK,
    BOLD,
    CONTEXT_CHARACTERS,
    CONTEXT_NODES,
    LANDMARK,
    LOOK_ATTRIBUTES,
    OPAQUE,
    ROLES,
    RULE,
    UNSEEN,
)

_LANDMARKS = ",".join(name for name, role in ROLES.items() if role & LANDMARK)
_DISPLAY = re.compile(r"(?:^|;)\s*display\s*:\s*([a-z-]*)", re.ASCII | re.IGNORECASE)
_TABLE_TAG = re.compile(rb"<table[\s/>]", re.IGNORECASE)
_BREAK = "\0"  # the parser leaves none in text
_HIDDEN, _IN_LINK, _IN_BOLD, _IN_TABLE = 1, 2, 4, 8


def has_table(page: bytes) -> bool:
    return _TABLE_TAG.search(page) is not None


def is_utf8(page: bytes) -> bool:
    try:
        page.decode()
    except UnicodeDecodeError:
        return False
    return True


def handle(node: LexborNode) -> LexborNode:
    return node


def identity(node: LexborNode) -> int:
    return node.mem_id


def landmarks(root: LexborNode) -> list[tuple[str, LexborNode]]:
    """The tables, headings and page-wide tags, in document order."""
    return [(node.tag or "", node) for node in root.css(_LANDMARKS)]


def ancestors(node: LexborNode, stop: str) -> list[tuple[str, LexborNode]]:
    """The elements around a node, from the inside out, up to and with the first named `stop`."""
    found: list[tuple[str, LexborNode]] = []
    parent = node.parent
    while parent is not None and parent.is_element_node:
        found.append((parent.tag or "", parent))
        parent = None if parent.tag == stop else parent.parent
    return found


def attributes(node: LexborNode) -> dict[str, str]:
    return {name: value or "" for name, value in node.attributes.items()}


def markup(node: LexborNode) -> str:
    return node.html or ""


def text(node: LexborNode) -> str:
    """The visible text inside an element."""
    return _read_cell(node, [], []).text


def read_table(table: LexborNode) -> tuple[str, list[SourceRow], list[str]]:
    """A table's caption, its visible rows in source order, and the tags strewn between them."""
    caption, rows, strays = "", [], []
    for group, section in enumerate(_visible_children(table)):
        if section.tag in ("thead", "tbody", "tfoot"):
            for child in _visible_children(section):
                if child.tag == "tr":
                    rows.append(_read_row(child, section.tag, group))
                else:
                    strays.append(child.tag or "")
        elif section.tag == "caption":
            caption = caption or text(section)
        else:
            strays.append(section.tag or "")
    return caption, rows, strays


def text_before(node: LexborNode) -> str:
    return _lines(reversed(_pieces_beside(node, "prev", "last_child")))


def text_after(node: LexborNode) -> str:
    return _lines(iter(_pieces_beside(node, "next", "first_child")))


def _is_hidden(attributes: dict[str, str]) -> bool:
    displays = _DISPLAY.findall(attributes.get("style", ""))
    return "hidden" in attributes or (bool(displays) and displays[-1].lower() == "none")


def _children(node: LexborNode) -> list[LexborNode]:
    return list(node.iter(include_text=True))


def _visible_children(node: LexborNode) -> Iterator[LexborNode]:
    return (
        child
        for child in _children(node)
        if child.is_element_node and not _is_hidden(attributes(child))
    )


def _read_row(row: LexborNode, section: str, group: int) -> SourceRow:
    cells, tags, depths = [], ["tr"], [0]
    for child in _children(row):
        if child.is_element_node:
            cell = _read_cell(child, tags, depths)
            if child.tag in ("td", "th") and not _is_hidden(cell.attributes):
                cells.append(cell)
    return SourceRow(cells, tuple(tags), tuple(depths), attributes(row), section, group)


def _read_cell(cell: LexborNode, tags: list[str], depths: list[int]) -> SourceCell:
    """Read one child of a row, and add its elements to the row's `tags` and `depths`."""
    first_tag = len(tags)
    pieces, alts, links, tables = [], [], [], []
    looks: list[str] = []
    linked = bold = scripts = 0
    stack: list[tuple[LexborNode | None, int, int]] = [(cell, 1, 0)]
    while stack:
        node, depth, state = stack.pop()
        if node is None:  # the end of a block
            pieces.append(" ")
        elif node.is_text_node and not state & _HIDDEN:
            pieces.append(node.text_content or "")
            linked += _letters(pieces[-1]) if state & _IN_LINK else 0
            bold += _letters(pieces[-1]) if state & _IN_BOLD else 0
        elif node.is_element_node:
            tag = node.tag or ""
            role = ROLES.get(tag, 0)
            scripts += tag == "script"
            if role & UNSEEN:
                continue
            if not role & RULE:
                tags.append(tag)
                depths.append(depth)
            found = attributes(node)
            if _is_hidden(found):
                state |= _HIDDEN
            if not state & _HIDDEN:
                if depth > 1:
                    looks += (f"{key}={found[key]}" for key in found if key in LOOK_ATTRIBUTES)
                if tag == "a" and "href" in found:
                    links.append(found["href"])
                    state |= _IN_LINK
                elif tag == "img":
                    alts.append(found.get("alt", ""))
                elif tag == "table" and not state & _IN_TABLE:
                    tables.append(node.mem_id)
                    state |= _IN_TABLE
                if role & BOLD:
                    state |= _IN_BOLD
                if role & BLOCK:
                    pieces.append(" ")
                    stack.append((None, depth, state))
            if not role & OPAQUE:
                stack += ((child, depth + 1, state) for child in reversed(_children(node)))
    return SourceCell(
        text=_collapsed("".join(pieces)),
        alt=_collapsed(" ".join(alts)),
        tags=tuple(tags[first_tag:]),
        attributes=attributes(cell),
        links=tuple(links),
        linked=linked,
        bold=bold,
        scripts=scripts,
        looks=tuple(looks),
        tables=tuple(tables),
    )


def _pieces_beside(start: LexborNode, sibling: str, child: str) -> list[str]:
    """Visible text and block breaks, walking away from `start` until there is enough."""
    pieces: list[str] = []
    node, letters, entered = start, 0, False
    for _ in range(CONTEXT_NODES):
        following = getattr(node, child) if entered else getattr(node, sibling)
        if following is None:  # leave an element: the one just entered, or the parent
            parent = node if entered else node.parent
            if parent is None or not parent.is_element_node:
                break
            node, entered = parent, False
            pieces.append(_BREAK if ROLES.get(node.tag or "", 0) & BLOCK else "")
            continue
        node, entered = following, False
        if node.is_text_node:
            pieces.append(node.text_content or "")
            letters += _letters(pieces[-1])
            if letters >= CONTEXT_CHARACTERS:
                break
        elif node.is_element_node:
            role = ROLES.get(node.tag or "", 0)
            entered = not role & (UNSEEN | OPAQUE) and not _is_hidden(attributes(node))
            pieces.append(_BREAK if entered and role & BLOCK else "")
    return pieces


def _lines(pieces: Iterator[str]) -> str:
    return "\n".join(filter(None, map(_collapsed, "".join(pieces).split(_BREAK))))


def _collapsed(text: str) -> str:
    return " ".join(text.split())


def _letters(text: str) -> int:
    return sum(map(len, text.split()))
