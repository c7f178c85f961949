"""The visible text just before and after a table."""

from tablejob.core.buffers import Buffer
from tablejob.html.attributes import Attributes
from tablejob.html.blocks import Blocks
from tablejob.html.class_rules import ClassRules
from tablejob.html.cut_marks import CUT, CutMet, is_cut
from tablejob.html.elements import ROLES, Role, Tag
from tablejob.html.nodes import Dom
from tablejob.html.spacing import LineWriter, count_letters
from tablejob.html.trail import Trail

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
        self._above, self._below = Trail(), Trail()
        self._writer = LineWriter(Buffer(1024))
        self._blocks: Blocks | None = None

    def text_before(self, node: int) -> str:
        self._gather(node, self._above, False)
        self._begin()
        for piece in range(self._above.ends.size - 1, 0, -1):
            self._write(self._above, piece)
        return self._written()[-CONTEXT_CHARACTERS:].lstrip()

    def text_after(self, node: int) -> str:
        self._gather(node, self._below, True)
        self._begin()
        for piece in range(1, self._below.ends.size):
            self._write(self._below, piece)
        return self._written()[:CONTEXT_CHARACTERS].rstrip()

    def blocks_before(self, node: int, classes: ClassRules) -> Blocks:
        """The lines of `text_before`, from the same walk. Valid until the next one."""
        if self._above.start != node:
            self._gather(node, self._above, False)
        if self._blocks is None:
            self._blocks = Blocks(self._dom, self._above, classes)
        self._blocks.begin()
        return self._blocks

    def _gather(self, node: int, trail: Trail, forward: bool) -> None:
        """Walk away from a node until there is enough text."""
        dom, entered = self._dom, False
        trail.begin(node)
        for _ in range(_MOST_NODES):
            if entered:
                following = dom.first_child(node) if forward else dom.last_child(node)
            else:
                following = dom.following(node) if forward else dom.preceding(node)
            if not following:  # leave an element: the one just entered, or the parent
                node, entered = node if entered else dom.parent(node), False
                if dom.tag(node) < Tag.ELEMENT:
                    return
                trail.leave()
                _pass_edge(trail, dom.tag(node))
                continue
            node, tag = following, dom.tag(following)
            entered = tag >= Tag.ELEMENT and self._shows_content(node, tag)
            if entered:
                _pass_edge(trail, tag)
                trail.enter(node)
            elif tag == Tag.TEXT:
                self._add_text(node, trail)
                if trail.letters >= _ENOUGH_LETTERS:
                    return
            elif tag == Tag.COMMENT and self._is_pruned and is_cut(dom, node, CUT, trail.raw):
                raise CutMet

    def _shows_content(self, node: int, tag: int) -> bool:
        if ROLES[tag] & (Role.UNSEEN | Role.OPAQUE):
            return False
        self._attributes.read(node)
        return not self._attributes.hide_element()

    def _add_text(self, node: int, trail: Trail) -> None:
        start = trail.raw.size
        self._dom.write_text(node, trail.raw)
        if trail.raw.size > start:
            trail.end_piece(count_letters(trail.raw, start, trail.raw.size))

    def _begin(self) -> None:
        self._writer.out.cut(0)
        self._writer.begin()

    def _write(self, trail: Trail, piece: int) -> None:
        if trail.is_break(piece):
            self._writer.break_line()
        else:
            self._writer.write(trail.raw, trail.ends.at(piece - 1), trail.ends.at(piece))

    def _written(self) -> str:
        return self._writer.out.decoded(0, self._writer.out.size)


def _pass_edge(trail: Trail, tag: int) -> None:
    if ROLES[tag] & Role.BLOCK:
        trail.end_piece(0)
