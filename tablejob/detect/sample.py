"""The cells of a table that `learned` looks at: a bounded number, however long the table is."""

from tablejob.core.buffers import Ints, new_ints
from tablejob.core.cells import Cells
from tablejob.detect.contents import content_of
from tablejob.html.elements import MOST_TAGS
from tablejob.html.markup import Markup
from tablejob.text.shapes import shape_length

_MOST_ROWS = 12
_MOST_CELLS_A_ROW = 12
_SHAPE_CHARACTERS = 40


class Sample:
    """A cell has a place here. Those of the regular rows come first, `width` for each row.

    A row is regular when it has two texts or more, and the number of cells that most such rows
    have. Titles, notes and rows that a span shifts would blur the columns.
    """

    def __init__(self, markup: Markup) -> None:
        self.markup = markup
        self.texts: Cells = markup.cells
        self.rows = Ints(_MOST_ROWS)  # the first that have text
        self.counts = Ints(_MOST_ROWS)  # of the texts in each of those
        self.textless = Ints(_MOST_ROWS)  # of these rows only the elements count
        self.regular = Ints(_MOST_ROWS)
        self.width = self.end = 0
        self.cells, self.kinds = Ints(64), Ints(64)
        self.tags = new_ints(MOST_TAGS)  # how many there are of each
        self.all_tags = 0

    def take(self, rows: Ints) -> str | None:
        """Sample a table, or give the reason why its rows cannot hold data."""
        widest = self._choose_rows(rows)
        if self.rows.size < 2:
            return "too-few-rows"
        if widest < 2:
            return "one-column"
        self._choose_cells()
        self._count_tags()
        return None

    def text_cell(self, place: int) -> int:
        """The cell, or the blank one if it has no text of its own."""
        cell = self.cells.data[place]
        return cell if self.markup.written[cell] else 0

    def length(self, place: int) -> int:
        cell = self.text_cell(place)
        characters = self.texts.length[cell]
        return characters if characters > _SHAPE_CHARACTERS else shape_length(self.texts, cell)

    def is_linked(self, place: int) -> bool:
        cell = self.cells.data[place]
        return 2 * self.markup.linked[cell] > self.markup.written[cell]

    def is_bold(self, place: int) -> bool:
        return self.markup.stands_out(self.cells.data[place])

    def count(self, kind: int, start: int, end: int) -> int:
        found = 0
        for place in range(start, end):
            found += self.kinds.data[place] == kind
        return found

    def body_top(self) -> int:
        """The first regular row may be a header, and is left out unless little else is there."""
        return 1 if self.regular.size > 2 else 0

    def _choose_rows(self, rows: Ints) -> int:
        """Gives the most texts that one of them has."""
        self.rows.cut(0)
        self.counts.cut(0)
        self.textless.cut(0)
        widest = 0
        for number in range(rows.size):
            count = self.markup.texts_in(rows.at(number))
            if not count and self.textless.size < _MOST_ROWS:
                self.textless.append(rows.at(number))
            elif count > 1 or (count and (widest > 1 or 2 * self.rows.size < _MOST_ROWS)):
                self.rows.append(rows.at(number))
                self.counts.append(count)
                widest = max(widest, count)
                if self.rows.size == _MOST_ROWS:
                    break
        return widest

    def _choose_cells(self) -> None:
        self.regular.cut(0)
        self.cells.cut(0)
        self.kinds.cut(0)
        self.width = self._commonest_width()
        for number in range(self.rows.size):
            if self._width_of(number) == self.width:
                self.regular.append(self.rows.at(number))
                self._add_cells(self.rows.at(number))
        self.end = self.cells.size
        for number in range(self.rows.size):
            if self._width_of(number) != self.width:
                self._add_cells(self.rows.at(number))

    def _width_of(self, number: int) -> int:
        """0 for a row with one text."""
        cells = self.markup.cells_in(self.rows.at(number))
        return min(cells, _MOST_CELLS_A_ROW) if self.counts.at(number) > 1 else 0

    def _commonest_width(self) -> int:
        best = most = 0
        for number in range(self.rows.size):
            width, times = self._width_of(number), 0
            for other in range(self.rows.size):
                times += self._width_of(other) == width
            if width and (times > most or (times == most and width > best)):
                best, most = width, times
        return best

    def _add_cells(self, row: int) -> None:
        first = self.markup.first_cell[row]
        for cell in range(first, first + min(self.markup.cells_in(row), _MOST_CELLS_A_ROW)):
            self.cells.append(cell)
            self.kinds.append(content_of(self.markup, cell))
            self.markup.classifier.traits(self.text_cell(self.cells.size - 1))

    def _count_tags(self) -> None:
        markup = self.markup
        self.all_tags = 0
        for tag in range(MOST_TAGS):
            self.tags[tag] = 0
        for place in range(self.cells.size):
            cell = self.cells.at(place)
            self._add_tags(markup.first_tag[cell], markup.end_tag[cell])
        for number in range(self.textless.size):
            row = self.textless.at(number)
            self._add_tags(markup.row_first_tag[row], markup.row_end_tag[row])

    def _add_tags(self, first: int, end: int) -> None:
        self.all_tags += end - first
        for at in range(first, end):
            self.tags[self.markup.tags.data[at]] += 1
