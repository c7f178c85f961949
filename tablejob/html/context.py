"""The visible text just before and after a table."""

from tablejob.core.buffers import Buffer, Ints
from tablejob.html.attributes import Attributes
from tablejob.html.cuts import CUT, CutMet, is_cut
from tablejob.html.elements import ROLES, Role, Tag
from tablejob.html.nodes import Dom
from tablejob.html.spacing import LineWriter, count_letters

CONTEXT_CHARACTERS = 300
_ENOUGH_LETTERS = CONTEXT_CHARACTERS
# Without a bound, a page of empty tables would be walked whole for each of them.
_MOST_NODES = 2000


class ContextReader:
    """Gives up to `CONTEXT_CHARACTERS`, with a line for each block."""

    def __init__(self, dom: Dom, is_pruned: bool) -> None:
        self._dom = dom
        self._is_pruned = is_pruned
        self._attributes = Attributes(dom)
        self._raw = Buffer(2048)
        self._ends = Ints(128)  # of the pieces in `_raw`; an empty one is a line break
        self._writer = LineWriter(Buffer(1024))

    def text_before(self, node: int) -> str:
        self._gather(node, False)
        for piece in range(self._ends.size - 1, 0, -1):
            self._write(piece)
        return self._written()[-CONTEXT_CHARACTERS:].lstrip()

    def text_after(self, node: int) -> str:
        self._gather(node, True)
        for piece in range(1, self._ends.size):
            self._write(piece)
        return self._written()[:CONTEXT_CHARACTERS].rstrip()

    def _gather(self, node: int, forward: bool) -> None:
        """Walk away from a node until there is enough text."""
        dom, letters, entered = self._dom, 0, False
        self._begin()
        for _ in range(_MOST_NODES):
            if entered:
                following = dom.first_child(node) if forward else dom.last_child(node)
            else:
                following = dom.following(node) if forward else dom.preceding(node)
            if not following:  # leave an element: the one just entered, or the parent
                node, entered = node if entered else dom.parent(node), False
                if dom.tag(node) < Tag.ELEMENT:
                    return
                self._pass_edge(dom.tag(node))
                continue
            node, tag = following, dom.tag(following)
            entered = tag >= Tag.ELEMENT and self._shows_content(node, tag)
            if entered:
                self._pass_edge(tag)
            elif tag == Tag.TEXT:
                letters += self._add_text(node)
                if letters >= _ENOUGH_LETTERS:
                    return
            elif tag == Tag.COMMENT and self._is_pruned and is_cut(dom, node, CUT, self._raw):
                raise CutMet

    def _begin(self) -> None:
        self._raw.cut(0)
        self._ends.cut(0)
        self._ends.append(0)
        self._writer.out.cut(0)
        self._writer.begin()

    def _shows_content(self, node: int, tag: int) -> bool:
        if ROLES[tag] & (Role.UNSEEN | Role.OPAQUE):
            return False
        self._attributes.read(node)
        return not self._attributes.hide_element()

    def _pass_edge(self, tag: int) -> None:
        if ROLES[tag] & Role.BLOCK:
            self._ends.append(self._raw.size)

    def _add_text(self, node: int) -> int:
        start = self._raw.size
        self._dom.write_text(node, self._raw)
        if self._raw.size > start:
            self._ends.append(self._raw.size)
        return count_letters(self._raw, start, self._raw.size)

    def _write(self, piece: int) -> None:
        start, end = self._ends.at(piece - 1), self._ends.at(piece)
        if start == end:
            self._writer.break_line()
        else:
            self._writer.write(self._raw, start, end)

    def _written(self) -> str:
        return self._writer.out.decoded(0, self._writer.out.size)
