"""The title and the notes that stand around each table of a sheet."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from tablejob.core.style import Style
from tablejob.sheets.area import Area
from tablejob.sheets.mark_bits import Mark
from tablejob.sheets.marks import text_marks
from tablejob.sheets.sheet import Sheet
from tablejob.text.classifier import text_classifier

_MOST_LINES = 40
_MOST_EMPTY_ROWS = 5
_MARGIN = 3  # titles often start a little to the left of their table


class Surroundings(NamedTuple):
    """`notes` also takes the lines above the table that are not its title, such as the unit."""

    title: str | None
    notes: list[str]


class _Line(NamedTuple):
    row: int
    text: str
    is_emphasised: bool
    marks: int

    @property
    def is_note(self) -> bool:
        marks = self.marks
        is_heading = self.is_emphasised or marks & Mark.NUMBERED
        is_marked = marks & (Mark.KEYED | Mark.FOOTNOTE | Mark.SENTENCE)
        return bool(is_marked and not is_heading) or self.text[0] in "*†‡※"

    @property
    def claim_to_title(self) -> int:
        marks = self.marks
        return (
            4 * bool(marks & Mark.NUMBERED)
            + 2 * self.is_emphasised
            + (len(self.text) > 15)
            - 3 * self.is_note
            - 6 * bool(marks & Mark.BRACKETED or not marks & (Mark.TEXT | Mark.CODE))
        )


def surroundings(sheet: Sheet, tables: Sequence[Area]) -> list[Surroundings]:
    taken: dict[int, list[range]] = defaultdict(list)
    for table in tables:
        for row in table.rows:
            taken[row].append(table.columns)
    return [_around(sheet, table, taken) for table in tables]


def _around(sheet: Sheet, table: Area, taken: dict[int, list[range]]) -> Surroundings:
    beside = (other.stop for other in taken[table.top] if other.stop <= table.left)
    left = max(max(beside, default=0), table.left - _MARGIN)
    columns = range(left, table.right)
    above, upper = _lines(sheet, range(table.top - 1, -1, -1), columns, taken)
    below, lower = _lines(sheet, range(table.bottom, 1 << 62), columns, taken)
    above.reverse()
    if upper is not None:
        above = above[_notes_among(above, upper, table.top) :]
    if lower is not None:
        below = below[: _notes_among(below, table.bottom - 1, lower)]
    title = max(above, key=lambda line: line.claim_to_title, default=None)
    if title and title.claim_to_title < -2:
        title = None
    notes = [line.text for line in above + below if line is not title]
    return Surroundings(title.text if title else None, notes)


def _lines(
    sheet: Sheet, rows: Iterable[int], columns: range, taken: dict[int, list[range]]
) -> tuple[list[_Line], int | None]:
    """The lines met on a walk away from a table, and the row of another table if one ends it."""
    lines: list[_Line] = []
    empty, classifier = 0, text_classifier()
    for row in rows:
        if any(o.start < columns.stop and columns.start < o.stop for o in taken.get(row, ())):
            return lines, row
        cells = list(filter(None, map(sheet.rows[row].get, columns))) if row in sheet.rows else []
        empty = 0 if cells else empty + 1
        if empty > _MOST_EMPTY_ROWS or len(lines) == _MOST_LINES:
            break
        if cells:
            text = " ".join(text for text, _ in groupby(cell.text for cell in cells))
            is_emphasised = bool(cells[0].style & (Style.BOLD | Style.FILLED))
            lines.append(_Line(row, text, is_emphasised, text_marks(classifier, text)))
    return lines, None


def _notes_among(lines: list[_Line], upper: int, lower: int) -> int:
    """How many of the lines between two tables belong to the upper one."""
    rows = [upper, *(line.row for line in lines), lower]

    def merit(count: int) -> tuple[int, int]:
        gap = min(rows[count + 1] - rows[count] - 1, 3)
        notes = sum(1 if line.is_note else -1 for line in lines[:count])
        opens = count < len(lines) and lines[count].claim_to_title >= 2
        return gap + notes + 2 * opens, -count

    return max(range(len(lines) + 1), key=merit)
