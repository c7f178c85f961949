"""Grow a table that has no header outward, until it finds one (Liao, Liu and Sun, 2009)."""

from collections.abc import Collection
from typing import NamedTuple

from tablejob.detect.completeness import TableStart, filled_cells, is_plain, texts_of
from tablejob.html.context import CONTEXT_CHARACTERS
from tablejob.html.elements import Tag
from tablejob.html.joined import move_below
from tablejob.html.markup import Markup
from tablejob.html.page import PageTable

# These keep the time for one table bounded, however many share an enclosing one.
_MOST_STEPS_OUT = 8
_ROWS_READ = 8
_MOST_TABLES_FOR_GAPS = 20

_MOST_ROWS_BELOW = 2


class Join(NamedTuple):
    table: PageTable
    header: int | None  # the index of the table that held nothing but the header


class _Point:
    """A point in a table: the rows with text just above it and, if they are its last, below it."""

    def __init__(
        self, table: PageTable, above: list[int], below: list[int], near_top: bool
    ) -> None:
        self.table = table
        self.above = above
        self.below = below
        self.near_top = near_top

    def without(self, count: int) -> "_Point":
        return _Point(self.table, self.above[:-count], self.below, self.near_top)

    def text_before(self) -> str:
        lines = [self.table.text_before()] if self.near_top else []
        lines += [text for row in self.above for text in texts_of(self.table.markup, row)]
        return "\n".join(lines)[-CONTEXT_CHARACTERS:].strip()


class Grower:
    """For the tables of one page."""

    def __init__(self, tables: list[PageTable], refused: Collection[int]) -> None:
        self._tables = tables
        self._refused = refused
        self._row_numbers: dict[int, dict[int, int]] = {}

    def joined(self, table: PageTable) -> Join | None:
        """The table with its header, or None if it is complete or growing finds none."""
        if table.parent < 0 and not self._follows_short_table(table):
            return None
        body = TableStart(table)
        if body.has_header():
            return None
        sibling = self._header_table_before(table)
        place = sibling or self._point_around(table)
        if place is None or not (header := body.header_in(place.above) or _spaced(body, place)):
            return None
        top = place.without(len(header))
        if sibling and False in [body.could_span(row) for row in top.above]:
            return None  # a table in its own right
        titled = top if top.above else self._point_around(top.table)
        if titled and body.could_span(titled.above[-1]):
            header, top = [body.across(titled.above[-1]), *header], titled.without(1)
        has_foot = table.markup.section[table.rows().last()] == Tag.TFOOT
        below = [] if has_foot else _rows_below(body, place)
        joined = table.joined(
            header,
            below,
            table.caption() or place.table.caption(),
            top.text_before(),
            (place.table if below else table).text_after(),
        )
        return Join(joined, sibling.table.index if sibling else None)

    def _follows_short_table(self, table: PageTable) -> bool:
        if table.index == 0 or table.index - 1 in self._refused:
            return False
        before = self._tables[table.index - 1]
        return before.is_leaf and before.rows().size <= _ROWS_READ

    def _header_table_before(self, table: PageTable) -> _Point | None:
        """The end of the table before, if that is short and no text stands between the two."""
        if not self._follows_short_table(table):
            return None
        before = self._tables[table.index - 1]
        rows = _with_text(before, 0, before.rows().size)
        if not rows or len(rows) > 4:
            return None
        last = " ".join(texts_of(table.markup, rows[-1]))[-CONTEXT_CHARACTERS // 2 :]
        text = table.text_before().removesuffix(table.caption()).replace("\n", " ").rstrip()
        return _Point(before, rows, [], True) if text.endswith(last) else None

    def _point_around(self, table: PageTable) -> _Point | None:
        """Where the table stands in the nearest enclosing one that has text above it."""
        markup, inner, start = table.markup, table, table.caption() or _first_text(table)
        for _ in range(_MOST_STEPS_OUT):
            if inner.parent < 0:
                break
            outer = self._tables[inner.parent]
            number = self._row_number(outer, inner)
            if number < 0 or not _leads(markup, outer.rows().at(number), start):
                break
            near_top, count = number <= _ROWS_READ, outer.rows().size
            if above := _with_text(outer, max(number - _ROWS_READ, 0), number):
                alone = inner is table and _tables_in(markup, outer.rows().at(number)) == 1
                is_last = alone and count - number <= _ROWS_READ
                below = _with_text(outer, number + 1, count) if is_last else []
                return _Point(outer, above, below, near_top)
            if not near_top:
                break
            inner = outer
        return None

    def _row_number(self, outer: PageTable, inner: PageTable) -> int:
        """-1 unless the inner table is the first in a cell."""
        if outer.index not in self._row_numbers:
            markup, rows = outer.markup, outer.rows()
            self._row_numbers[outer.index] = {
                markup.first_table[cell]: number
                for number in range(rows.size)
                for cell in range(
                    markup.first_cell[rows.at(number)], markup.end_cell[rows.at(number)]
                )
                if markup.tables[cell]
            }
        return self._row_numbers[outer.index].get(inner.index, -1)


def _spaced(body: TableStart, place: _Point) -> list[int]:
    """A header whose labels stand in one cell."""
    row, table = place.above[-1], place.table
    if table.markup.texts_in(row) > 1 or not is_plain(table.markup, row):
        return []
    titled = len(place.above) > 1 and body.could_span(place.above[-2])
    few = len(table.children) <= _MOST_TABLES_FOR_GAPS
    return body.spaced_header(row, table if few else None, titled)


def _with_text(table: PageTable, first: int, end: int) -> list[int]:
    rows = table.rows()
    return [rows.at(n) for n in range(first, end) if table.markup.texts_in(rows.at(n))]


def _first_text(table: PageTable) -> str:
    for number in range(table.rows().size):
        if cells := filled_cells(table.markup, table.rows().at(number)):
            return table.markup.text_of(cells[0])
    return ""


def _tables_in(markup: Markup, row: int) -> int:
    tables = 0
    for cell in range(markup.first_cell[row], markup.end_cell[row]):
        tables += markup.tables[cell]
    return tables


def _leads(markup: Markup, row: int, start: str) -> bool:
    """Whether a table that begins with `start` has no text beside it or before it in this row."""
    return markup.texts_in(row) == 1 and texts_of(markup, row)[0].startswith(start)


def _rows_below(body: TableStart, place: _Point) -> list[int]:
    """A total or a note with which the enclosing table ends."""
    markup, rows = place.table.markup, []
    if len(place.below) > _MOST_ROWS_BELOW:
        return []
    for row in place.below:
        if not is_plain(markup, row) or Tag.A in markup.row_tags(row):
            return []
        fitted = body.fitted(row)
        if fitted < 0 and not body.could_span(row):
            return []
        rows.append(body.across(row) if fitted < 0 else fitted)
        move_below(markup, rows[-1])
    return rows
