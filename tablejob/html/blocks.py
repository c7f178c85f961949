"""The lines above a table, each with its clean text and with what its markup says of it."""

from tablejob.core.buffers import Ints
from tablejob.core.cells import Cells
from tablejob.core.style import Stretch
from tablejob.html.attributes import Attributes
from tablejob.html.class_rules import ClassRules
from tablejob.html.elements import ROLES, Meaning, Role, Tag
from tablejob.html.nodes import Dom
from tablejob.html.purposes import Purpose, purpose_of
from tablejob.html.showing import is_unshown, stretch_of
from tablejob.html.spacing import LineWriter
from tablejob.html.stretches import StretchWriter
from tablejob.html.styles import Styling
from tablejob.html.trail import Trail
from tablejob.text.classifier import Classifier
from tablejob.text.cleaning import clean_line

_UNREAD = -1
_NAMED = Purpose.CALLED_TITLE | Purpose.CALLED_AID
_OF_BAR = Purpose.BIG | Purpose.CALLED_TITLE | Purpose.HEADING
_WRAPPER = 150  # letters, beyond which an element's name says nothing of one line in it
_BOX_CELLS = 3
_SHORT = 90


class Blocks:
    """Block 0 is the nearest. Each is read from the trail only when it is asked for."""

    def __init__(self, dom: Dom, trail: Trail, classes: ClassRules) -> None:
        self._dom, self._trail, self._classes = dom, trail, classes
        self._attributes, self._styling = Attributes(dom), Styling()
        self._cells = Cells(16)
        self._classifier = Classifier(self._cells)
        self._writer = LineWriter(self._cells.text)
        self._stretches = StretchWriter(self._cells, self._writer)
        self.count = 0
        self._is_last_whole = False
        # For each block: its first and last piece with letters, and its longest one.
        self._firsts, self._lasts, self._mains = Ints(), Ints(), Ints()
        self.letters = Ints()
        self._written = Ints()  # its number in `_cells`
        self._found = Ints()  # its `Purpose`
        # For each element: its own `Purpose` and `Stretch`, and how many cells with text it holds.
        self._purposes, self._kinds = Ints(64), Ints(64)
        self._held, self._held_rows = Ints(64), Ints(64)

    def begin(self) -> None:
        trail = self._trail
        self.count = 0
        self._firsts.cut(0)
        self._lasts.cut(0)
        self._mains.cut(0)
        self.letters.cut(0)
        self._written.cut(0)
        self._found.cut(0)
        self._purposes.cut(0)
        self._kinds.cut(0)
        self._held.cut(0)
        self._held_rows.cut(0)
        for _ in range(trail.parents.size):
            self._purposes.append(_UNREAD)
            self._kinds.append(0)
        is_new, longest = True, 0
        for piece in range(1, trail.ends.size):
            letters = trail.piece_letters.at(piece)
            if letters and is_new:
                self._add_block(piece)
                is_new, longest = False, 0
            if letters > longest:
                self._mains.data[self.count - 1], longest = piece, letters
            if letters:
                self._lasts.data[self.count - 1] = piece
                self.letters.data[self.count - 1] += letters
            is_new = is_new or trail.is_break(piece)
        self._is_last_whole = is_new

    def rise(self, block: int) -> int:
        return self._trail.rises.at(self._mains.at(block))

    def heading(self, block: int) -> int:
        """The node of the heading that the block lies in; 0 if none."""
        trail = self._trail
        element = trail.owners.at(self._mains.at(block))
        while element and not ROLES[self._dom.tag(trail.nodes[element])] & Role.HEADING:
            element = trail.parents.at(element)
        return trail.nodes[element]

    def is_whole(self, block: int) -> bool:
        """The walk may have ended within the last one."""
        return block + 1 < self.count or self._is_last_whole

    def share_element(self, block: int, other: int) -> bool:
        """Whether only line breaks part two blocks."""
        is_level = self.rise(block) == self.rise(other)
        return is_level and self._around(block, 0) == self._around(other, 0)

    def are_alike(self, block: int, other: int) -> bool:
        """As the short lines of a menu or an address are."""
        is_short = max(self.letters.at(block), self.letters.at(other)) <= _SHORT
        return is_short and self.purpose(block) == self.purpose(other)

    def purpose(self, block: int) -> int:
        if self._found.at(block) == _UNREAD:
            self._found.data[block] = self._purpose_of(block)
        return self._found.at(block)

    def is_data(self, block: int) -> bool:
        """Whether it is a cell of another table, and that is no mere box or bar around it."""
        row, table = self._around(block, Tag.TR), self._around(block, Tag.TABLE)
        if not row:
            return False
        self._count_cells()
        cells, rows = self._held.at(table), self._held_rows.at(table)
        if table and (cells > _BOX_CELLS or 1 < rows < cells):
            return True
        if table and cells > 1 and self._trail.is_open(table):
            return True
        if self._held.at(row) <= 1:
            return False
        return self.purpose(block) & Purpose.LINK != 0 or not self.purpose(block) & _OF_BAR

    def traits(self, block: int) -> int:
        return self._classifier.traits(self._cell(block))

    def text(self, block: int) -> str:
        cells, cell = self._cells, self._cell(block)
        text = cells.text_of(cell)
        is_marked = cells.stretches_end[cell] > cells.stretches_start(cell)
        return clean_line(cells, cell) if is_marked or not text.isprintable() else text

    def _add_block(self, piece: int) -> None:
        self.count += 1
        self._firsts.append(piece)
        self._lasts.append(piece)
        self._mains.append(piece)
        self.letters.append(0)
        self._written.append(0)
        self._found.append(_UNREAD)

    def _around(self, block: int, tag: int) -> int:
        """The innermost element with this tag around a block; for 0, any that is not inline."""
        trail = self._trail
        element = trail.owners.at(self._mains.at(block))
        while element:
            found = self._dom.tag(trail.nodes[element])
            if found == tag or (not tag and ROLES[found] & Role.BLOCK):
                break
            element = trail.parents.at(element)
        return element

    def _purpose_of(self, block: int) -> int:
        """A block is bold, a link or a control only if most of it is."""
        trail, letters = self._trail, self.letters.at(block)
        linked = bold = pressed = 0
        for piece in range(self._firsts.at(block), self._lasts.at(block) + 1):
            if size := trail.piece_letters.at(piece):
                found = self._purpose_at(piece, letters)
                linked += size if found & Purpose.LINK else 0
                bold += size if found & Purpose.BOLD else 0
                pressed += size if found & Purpose.CONTROL else 0
        found = self._purpose_at(self._mains.at(block), letters)
        found &= ~(Purpose.LINK | Purpose.BOLD | Purpose.CONTROL)
        found |= Purpose.LINK if 2 * linked > letters else 0
        found |= Purpose.BOLD if 3 * bold > 2 * letters else 0
        return found | (Purpose.CONTROL if 2 * pressed > letters else 0)

    def _purpose_at(self, piece: int, letters: int) -> int:
        trail, purpose = self._trail, 0
        element = trail.owners.at(piece)
        while element:
            own, size = self._read(element), trail.size(element)
            if own & _NAMED and size > letters:
                is_under = own & Purpose.CALLED_TITLE and size <= _WRAPPER
                own &= ~Purpose.CALLED_TITLE if size <= _WRAPPER else ~_NAMED
                own |= Purpose.UNDER_TITLE if is_under else 0
            elif own & _NAMED and 2 * size <= letters:
                own &= ~_NAMED
            if own & Purpose.CAPTION and trail.parents.at(element):  # of something else
                own = own & ~Purpose.CAPTION | Purpose.CALLED_AID
            purpose |= own
            element = trail.parents.at(element)
        return purpose

    def _read(self, element: int) -> int:
        if self._purposes.at(element) == _UNREAD:
            node, attributes = self._trail.nodes[element], self._attributes
            tag = self._dom.tag(node)
            attributes.read(node)
            meaning = self._classes.meaning(attributes)
            is_hidden = meaning & Meaning.HIDDEN != 0 or is_unshown(tag, attributes)
            purpose = purpose_of(tag, attributes, self._styling)
            self._purposes.data[element] = purpose | (Purpose.HIDDEN if is_hidden else 0)
            self._kinds.data[element] = (
                Stretch.FURNITURE if is_hidden else stretch_of(tag, attributes, meaning)
            )
        return self._purposes.at(element)

    def _count_cells(self) -> None:
        """For each row and table, as far as the walk went."""
        trail = self._trail
        if self._held.size:
            return
        for _ in range(trail.parents.size):
            self._held.append(0)
            self._held_rows.append(0)
        for element in range(trail.parents.size - 1, 0, -1):
            tag, parent = self._dom.tag(trail.nodes[element]), trail.parents.at(element)
            if tag in (Tag.TD, Tag.TH):
                self._held.data[parent] += trail.size(element) > 0
            elif tag == Tag.TR or ROLES[tag] & Role.ROW_GROUP:
                self._held.data[parent] += self._held.at(element)
                rows = self._held.at(element) > 0 if tag == Tag.TR else self._held_rows.at(element)
                self._held_rows.data[parent] += rows

    def _cell(self, block: int) -> int:
        if not self._written.at(block):
            self._written.data[block] = self._write(block)
        return self._written.at(block)

    def _write(self, block: int) -> int:
        trail, writer, stretches = self._trail, self._writer, self._stretches
        writer.begin()
        stretches.begin()
        marked, holds_link = 0, False
        for piece in range(self._lasts.at(block), self._firsts.at(block) - 1, -1):
            element = self._marked_around(piece)
            if element != marked:
                if marked:
                    stretches.close(self._kinds.at(marked), holds_link)
                if element:
                    stretches.open(self._kinds.at(element))
                marked, holds_link = element, False
            holds_link = holds_link or (
                marked != 0 and self._purpose_at(piece, 0) & Purpose.LINK != 0
            )
            writer.write(trail.raw, trail.ends.at(piece - 1), trail.ends.at(piece))
        if marked:
            stretches.close(self._kinds.at(marked), holds_link)
        return self._cells.add(writer.start, writer.characters, 0, 0)

    def _marked_around(self, piece: int) -> int:
        """The outermost element around a piece that sets its text apart; 0 if none does."""
        element, marked = self._trail.owners.at(piece), 0
        while element:
            self._read(element)
            marked = element if self._kinds.at(element) else marked
            element = self._trail.parents.at(element)
        return marked
