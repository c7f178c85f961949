"""The tables of a page as their author wrote them: rows of source cells, and their elements."""

from tablejob.core.buffers import Buffer, Ints, new_ints, new_longs, widened, widened_longs
from tablejob.core.cells import Cells
from tablejob.core.texts import Texts
from tablejob.html.elements import MOST_TAGS, TAG_NAMES, Tag
from tablejob.text.classifier import Classifier


class Markup:
    """What HTML adds to `cells`, by the same numbers; and the rows, by numbers of their own."""

    def __init__(self, cell_room: int, row_room: int) -> None:
        self.cells = Cells(cell_room)
        self.classifier = Classifier(self.cells)
        self.tags = Buffer(4 * cell_room)  # the elements of all rows, in pre-order
        self.depths = Ints(4 * cell_room)  # of each of those, with 0 for `tr`
        self.hrefs = Texts(cell_room)  # as written
        self.tag_names: list[str] = TAG_NAMES

        room = self.cells.room
        self._cell_room: int = room
        self.node = new_longs(room)
        self.first_tag, self.end_tag = new_ints(room), new_ints(room)  # its own comes first
        self.first_href, self.end_href = new_ints(room), new_ints(room)
        self.colspan, self.rowspan = new_ints(room), new_ints(room)  # as written
        self.written = new_ints(room)  # characters of text; the `alt` of an image is none
        self.linked = new_ints(room)  # of those, spaces aside, the ones in a link
        self.bold = new_ints(room)  # the same for `b`, `strong` and headings
        self.scripts = new_ints(room)
        self.hidden_inputs, self.clicked_inputs = new_ints(room), new_ints(room)
        self.tables, self.first_table = new_ints(room), new_ints(room)  # directly inside it
        self.signature = new_ints(room)  # equal for cells with equal elements and attributes

        self.tags.append(Tag.TD)  # for the blank cell
        self.depths.append(1)
        self.end_tag[0] = self.colspan[0] = self.rowspan[0] = 1

        room = row_room + 1
        self._row_room: int = room
        self.row_count = 0
        self.row_node = new_longs(room)
        self.first_cell, self.end_cell = new_ints(room), new_ints(room)
        self.row_first_tag, self.row_end_tag = new_ints(room), new_ints(room)
        self.section = new_ints(room)  # the tag of its row group
        self.group = new_ints(room)  # that group's number; no span leaves a group
        self.row_signature = new_ints(room)

    def add_cell(self, start: int, length: int, style: int, look: int) -> int:
        """As `Cells.add`. The caller fills the arrays here."""
        cell = self.cells.add(start, length, style, look)
        if cell >= self._cell_room:
            self._widen_cells(self.cells.room)
        return cell

    def add_row(self, node: int, first_cell: int, section: int, group: int) -> int:
        """A row of the cells that were added from `first_cell` on."""
        row = self.row_count
        if row == self._row_room:
            self._widen_rows(2 * row)
        self.row_node[row], self.section[row], self.group[row] = node, section, group
        self.first_cell[row], self.end_cell[row] = first_cell, self.cells.count
        self.row_count += 1
        return row

    def number_for(self, tag_name: str) -> int:
        """Of an element that elements.py does not list. Past a byte's range all are alike."""
        if tag_name not in self.tag_names:
            if len(self.tag_names) == MOST_TAGS:
                return Tag.ELEMENT
            self.tag_names = [*self.tag_names, tag_name]
        return self.tag_names.index(tag_name)

    def tag_of(self, cell: int) -> int:
        """`td` or `th`."""
        return self.tags.at(self.first_tag[cell])

    def holds(self, cell: int, tag: int) -> bool:
        at = self.first_tag[cell]
        while at < self.end_tag[cell] and self.tags.data[at] != tag:
            at += 1
        return at < self.end_tag[cell]

    def links_in(self, cell: int) -> int:
        return self.end_href[cell] - self.first_href[cell]

    def stands_out(self, cell: int) -> bool:
        written = self.written[cell]
        return 2 * self.bold[cell] > written or (written > 0 and self.tag_of(cell) == Tag.TH)

    def text_of(self, cell: int) -> str:
        """Without the `alt` of its images."""
        return self.cells.text_of(cell) if self.written[cell] else ""

    def cells_in(self, row: int) -> int:
        return self.end_cell[row] - self.first_cell[row]

    def texts_in(self, row: int) -> int:
        texts = 0
        for cell in range(self.first_cell[row], self.end_cell[row]):
            texts += self.written[cell] > 0
        return texts

    def row_tags(self, row: int) -> bytes:
        return self.tags.part(self.row_first_tag[row], self.row_end_tag[row])

    def row_size(self, row: int) -> int:
        """The number of its elements."""
        return self.row_end_tag[row] - self.row_first_tag[row]

    def _widen_cells(self, room: int) -> None:
        self._cell_room = room
        self.node = widened_longs(self.node, room)
        self.first_tag, self.end_tag = widened(self.first_tag, room), widened(self.end_tag, room)
        self.first_href = widened(self.first_href, room)
        self.end_href = widened(self.end_href, room)
        self.colspan, self.rowspan = widened(self.colspan, room), widened(self.rowspan, room)
        self.written, self.linked = widened(self.written, room), widened(self.linked, room)
        self.bold, self.scripts = widened(self.bold, room), widened(self.scripts, room)
        self.hidden_inputs = widened(self.hidden_inputs, room)
        self.clicked_inputs = widened(self.clicked_inputs, room)
        self.tables, self.first_table = widened(self.tables, room), widened(self.first_table, room)
        self.signature = widened(self.signature, room)

    def _widen_rows(self, room: int) -> None:
        self._row_room = room
        self.row_node = widened_longs(self.row_node, room)
        self.first_cell = widened(self.first_cell, room)
        self.end_cell = widened(self.end_cell, room)
        self.row_first_tag = widened(self.row_first_tag, room)
        self.row_end_tag = widened(self.row_end_tag, room)
        self.section, self.group = widened(self.section, room), widened(self.group, room)
        self.row_signature = widened(self.row_signature, room)
