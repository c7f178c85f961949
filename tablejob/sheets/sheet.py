"""A sheet as every reader gives it: only the cells that hold something."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TypeAlias

from tablejob.core.style import Style
from tablejob.sheets.area import Area
from tablejob.sheets.cell import BLANK, Cell

Row: TypeAlias = dict[int, Cell]


@dataclass(slots=True)
class Sheet:
    """`rows[row][column]`, both from 0. A merged cell stands in its top left slot alone."""

    name: str | None
    rows: dict[int, Row] = field(default_factory=dict)
    merges: list[Area] = field(default_factory=list)
    has_decimal_points: bool = False  # by its format, as where commas part the fields

    def cell(self, row: int, column: int) -> Cell:
        return self.rows[row].get(column, BLANK) if row in self.rows else BLANK


# The name of each sheet, and what reads it: one that fails does not stop those after it.
SheetReaders: TypeAlias = Iterator[tuple[str | None, Callable[[], Sheet]]]


def text_cell(text: str, style: int = 0, look: str = "") -> Cell | None:
    """A cell with its white space collapsed, as in a page's tables; None if nothing is left."""
    shown = " ".join(text.split())
    if not shown:
        return None
    return Cell(shown, style | Style.INDENTED if text[:2].isspace() else style, look)
