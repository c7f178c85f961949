"""A labelled table lifted off its sheet, with the lines that stood above and below it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tablejob.sheets.area import Area
from tablejob.sheets.cell import BLANK, Cell
from tablejob.sheets.placed import Placed
from tablejob.training.sheets.labelled import LabelledSheet

_MOST_ROWS = 80
_MOST_COLUMNS = 40


class Slot(NamedTuple):
    """Slots with the same `merge`, unless it is None, are one merged cell."""

    cell: Cell = BLANK
    merge: int | None = None


class Piece(NamedTuple):
    rows: list[tuple[str, list[Slot]]]  # each with its role
    above: list[Cell]
    below: list[Cell]
    site: str

    @property
    def width(self) -> int:
        return len(self.rows[0][1])

    @property
    def head(self) -> int:
        """The number of rows before the first one of data."""
        return next((n for n, (role, _) in enumerate(self.rows) if role == "D"), 1)


def role_in_table(roles: dict[int, str], row: int, texts: Iterable[str]) -> str:
    """A row without a label names a group if it has one text; with more it is data."""
    return roles.get(row) or ("D" if len(set(texts) - {""}) > 1 else "N")


def pieces_of(labelled: LabelledSheet) -> Iterator[Piece]:
    sheet, placed = labelled.sheet, Placed(labelled.sheet, 0)
    taken = {row for area in labelled.tables for row in area.rows}

    def lines(rows: range) -> list[Cell]:
        loose = (sheet.rows[row] for row in rows if row in sheet.rows and row not in taken)
        return [row[min(row)] for row in loose]

    for area, roles in labelled.tables.items():
        shown = area & Area(0, 0, _MOST_ROWS, _MOST_COLUMNS).moved(area.top, area.left)
        slots = [[Slot(sheet.cell(row, column)) for column in shown.columns] for row in shown.rows]
        for number, (top, left, bottom, right) in enumerate(placed.merges_in(shown)):
            merged = Slot(slots[top][left].cell, number)
            for line in slots[top:bottom]:
                line[left:right] = [merged] * (right - left)
        names = [
            role_in_table(roles, row, (slot.cell.text for slot in line))
            for row, line in zip(shown.rows, slots, strict=True)
        ]
        above, below = range(area.top - 4, area.top), range(area.bottom, area.bottom + 5)
        yield Piece(list(zip(names, slots, strict=True)), lines(above), lines(below), labelled.site)
