"""Grow a table that has no header outward, until it finds one (Liao, Liu and Sun, 2009)."""

from collections.abc import Collection, Sequence
from itertools import takewhile
from typing import NamedTuple

from tablejob.core.markup import SourceRow, TableMarkup
from tablejob.detect.headers import Body, is_plain, texts_of
from tablejob.detect.joined import JoinedTable

# These keep the time for one table bounded, however many share an enclosing one.
_MOST_STEPS_OUT = 8
_ROWS_READ = 8
_MOST_TABLES_FOR_GAPS = 20

_MOST_ROWS_BELOW = 2
_CONTEXT_CHARACTERS = 300


class Join(NamedTuple):
    table: JoinedTable
    header: int | None  # the index of the table that held nothing but the header


class _Place(NamedTuple):
    """A point in a table: the rows with text just above it and, if they are its last, below it."""

    table: TableMarkup
    above: list[SourceRow]
    below: list[SourceRow]
    near_top: bool

    def without(self, count: int) -> "_Place":
        return self._replace(above=self.above[:-count])

    def text_before(self) -> str:
        start = [self.table.text_before] if self.near_top else []
        lines = start + [text for row in self.above for text in texts_of(row)]
        return "\n".join(lines)[-_CONTEXT_CHARACTERS:].strip()


class Grower:
    """For the tables of one page."""

    def __init__(self, tables: Sequence[TableMarkup], refused: Collection[int]) -> None:
        self._tables = tables
        self._refused = refused
        self._row_numbers: dict[int, dict[int, int]] = {}

    def joined(self, table: TableMarkup) -> Join | None:
        """The table with its header, or None if it is complete or growing finds none."""
        sibling = self._header_table_before(table)
        if sibling is None and table.parent is None:
            return None
        body = Body(table.rows)
        if body.has_header() or not (place := sibling or self._place_around(table)):
            return None
        if not (header := body.header_in(place.above) or self._spaced_header(body, place)):
            return None
        top = place.without(len(header))
        if sibling and not all(map(body.across, top.above)):
            return None  # a table in its own right
        titled = top if top.above else self._place_around(top.table)
        if titled and (title := body.across(titled.above[-1])):
            header, top = [title, *header], titled.without(1)
        below = [] if table.rows[-1].section == "tfoot" else _rows_below(body, place)
        joined = JoinedTable(
            table,
            header,
            below,
            table.caption or place.table.caption,
            top.text_before(),
            (place.table if below else table).text_after,
        )
        return Join(joined, sibling.table.index if sibling else None)

    def _header_table_before(self, table: TableMarkup) -> _Place | None:
        """The end of the table before, if that is short and no text stands between the two."""
        if table.index == 0 or table.index - 1 in self._refused:
            return None
        before = self._tables[table.index - 1]
        if not before.is_leaf or len(before.rows) > _ROWS_READ:
            return None
        rows = _with_text(before.rows)
        if not rows or len(rows) > 4:
            return None
        last = " ".join(texts_of(rows[-1]))[-_CONTEXT_CHARACTERS // 2 :]
        text = table.text_before.removesuffix(table.caption).replace("\n", " ").rstrip()
        return _Place(before, rows, [], True) if text.endswith(last) else None

    def _place_around(self, table: TableMarkup) -> _Place | None:
        """Where the table stands in the nearest enclosing one that has text above it."""
        inner = table
        start = next((text for row in table.rows for text in texts_of(row)), "")
        for _ in range(_MOST_STEPS_OUT):
            if inner.parent is None:
                break
            outer = self._tables[inner.parent]
            number = self._row_number(outer, inner)
            if number is None or not _leads(outer.rows[number], table.caption or start):
                break
            near_top = number <= _ROWS_READ
            if above := _with_text(outer.rows[max(number - _ROWS_READ, 0) : number]):
                near_end = len(outer.rows) - number <= _ROWS_READ
                alone = inner is table and sum(len(c.tables) for c in outer.rows[number].cells) == 1
                below = _with_text(outer.rows[number + 1 :]) if near_end and alone else []
                return _Place(outer, above, below, near_top)
            if not near_top:
                break
            inner = outer
        return None

    def _row_number(self, outer: TableMarkup, inner: TableMarkup) -> int | None:
        if outer.index not in self._row_numbers:
            self._row_numbers[outer.index] = {
                identity: number
                for number, row in enumerate(outer.rows)
                for cell in row.cells
                for identity in cell.tables
                if len(cell.tables) == 1 or identity == cell.tables[0]
            }
        return self._row_numbers[outer.index].get(inner.identity)

    def _spaced_header(self, body: Body, place: _Place) -> list[SourceRow]:
        row, table = place.above[-1], place.table
        if len(texts_of(row)) > 1 or not is_plain(row):
            return []
        titled = len(place.above) > 1 and body.across(place.above[-2]) is not None
        few = len(table.children) <= _MOST_TABLES_FOR_GAPS
        header = body.spaced_header(row, lambda: table.html if few else "", titled)
        return [header] if header else []


def _with_text(rows: Sequence[SourceRow]) -> list[SourceRow]:
    return [row for row in rows if any(cell.text for cell in row.cells)]


def _leads(row: SourceRow, start: str) -> bool:
    """Whether a table that begins with `start` has no text beside it or before it in this row."""
    texts = texts_of(row)
    return len(texts) == 1 and texts[0].startswith(start)


def _rows_below(body: Body, place: _Place) -> list[SourceRow]:
    """A total or a note with which the enclosing table ends."""
    if len(place.below) > _MOST_ROWS_BELOW:
        return []
    own = takewhile(lambda row: is_plain(row) and "a" not in row.tags, place.below)
    rows = [fitted for row in own if (fitted := body.fitted(row) or body.across(row))]
    return rows if len(rows) == len(place.below) else []
