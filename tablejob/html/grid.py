"""Lay a table's rows out as the rectangular grid that a browser shows."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple, TypeVar

from tablejob.core.markup import SourceCell, SourceRow
from tablejob.errors import Refused
from tablejob.table import Span

MAX_COLSPAN = 1000
MAX_ROWSPAN = 65534

_LEADING_DIGITS = re.compile(r"\s*\+?0*([0-9]{1,6})", re.ASCII)
T = TypeVar("T")


class Layout(NamedTuple):
    """Where each source cell of a table lies."""

    rows: Sequence[SourceRow]
    n_cols: int
    # For each cell of each row; None when no cell spans, so that a cell's number is its column.
    places: list[list[Span]] | None

    @property
    def spans(self) -> list[Span]:
        return [place for row in self.places or () for place in row if place.rows * place.cols > 1]

    def starts(self) -> Iterator[tuple[int, int, SourceCell]]:
        """Each cell, after the row and column of its first slot."""
        for number, row in enumerate(self.rows):
            for position, cell in enumerate(row.cells):
                yield number, self.places[number][position].col if self.places else position, cell

    def fill(self, values_of: Callable[[SourceRow], list[T]], blank: T) -> list[list[T]]:
        """A grid with each cell's value in every slot that it covers."""
        if not self.n_cols:
            return []
        values = list(map(values_of, self.rows))
        if self.places is None:
            return [row + [blank] * (self.n_cols - len(row)) for row in values]
        grid = [[blank] * self.n_cols for _ in values]
        # From the bottom up, so that where cells overlap the earlier one shows.
        for places, row in zip(reversed(self.places), reversed(values), strict=True):
            for (top, left, height, width), value in zip(places, row, strict=True):
                for slots in grid[top : top + height]:
                    slots[left : left + width] = [value] * width
        return grid

    def texts(self, max_text_bytes: int) -> list[list[str]]:
        """The grid of texts, unless they come to more than the limit with spans repeated."""
        grid = self.fill(_texts, "")
        characters = sum(sum(map(len, row)) for row in grid)
        if characters > max_text_bytes or (
            characters * 4 > max_text_bytes
            and sum(len("".join(row).encode()) for row in grid) > max_text_bytes
        ):
            raise Refused("too-much-text", f"The grid holds over {max_text_bytes:,} bytes of text.")
        return grid


def lay_out(rows: Sequence[SourceRow], max_slots: int) -> Layout:
    """Place every cell, and refuse a table of more than `max_slots` before any grid is built."""
    if any("colspan" in c.attributes or "rowspan" in c.attributes for r in rows for c in r.cells):
        return _drop_unstarted_columns(rows, _place(rows, max_slots), max_slots)
    n_cols = max((len(row.cells) for row in rows), default=0)
    _check_slots(len(rows) * n_cols, max_slots)
    return Layout(rows, n_cols, None)


def check_size(rows: Sequence[SourceRow], max_slots: int) -> None:
    """Refuse what `lay_out` would for its slots, but spare small tables the work."""
    if len(rows) * sum(len(row.cells) for row in rows) > max_slots:
        lay_out(rows, max_slots)


def _texts(row: SourceRow) -> list[str]:
    return [cell.text or cell.alt for cell in row.cells]


def _place(rows: Sequence[SourceRow], max_slots: int) -> list[list[Span]]:
    """The HTML table model: a cell takes the first column that no cell from above covers."""
    places: list[list[Span]] = []
    started: set[int] = set()
    for _, members in groupby(rows, attrgetter("group")):
        group = list(members)
        group_end = len(places) + len(group)
        above: list[Span] = []
        for number, row in enumerate(group, len(places)):
            places.append(_place_row(row, number, group_end - number, above))
            started.update(place.col for place in places[-1])
            _check_slots(len(rows) * len(started), max_slots)
            above = [place for place in above + places[-1] if place.row + place.rows > number + 1]
            above.sort(key=attrgetter("col"))
    return places


def _place_row(row: SourceRow, number: int, rows_left: int, above: list[Span]) -> list[Span]:
    places = []
    col = passed = 0
    for cell in row.cells:
        while passed < len(above) and above[passed].col <= col:
            col = max(col, above[passed].col + above[passed].cols)
            passed += 1
        height = width = 1
        if cell.attributes:
            width = min(_span(cell.attributes.get("colspan")) or 1, MAX_COLSPAN)
            height = min(_span(cell.attributes.get("rowspan")), MAX_ROWSPAN) or rows_left
        places.append(Span(number, col, min(height, rows_left), width))
        col += width
    return places


def _span(attribute: str | None) -> int:
    match = _LEADING_DIGITS.match(attribute) if attribute else None
    return int(match[1]) if match else 1


def _drop_unstarted_columns(
    rows: Sequence[SourceRow], places: list[list[Span]], max_slots: int
) -> Layout:
    kept = sorted({place.col for row in places for place in row})
    if any(place.col + place.cols > len(kept) for row in places for place in row):
        places = [[_narrowed(place, kept) for place in row] for row in places]
    # Overlapping cells paint slots more than once, and could do so a thousand times over.
    _check_slots(sum(place.rows * place.cols for row in places for place in row) // 4, max_slots)
    return Layout(rows, len(kept), places)


def _narrowed(place: Span, kept: list[int]) -> Span:
    left = bisect_left(kept, place.col)
    return Span(place.row, left, place.rows, bisect_left(kept, place.col + place.cols) - left)


def _check_slots(slots: int, max_slots: int) -> None:
    if slots > max_slots:
        raise Refused("too-many-slots", f"The grid would have more than {max_slots:,} slots.")
