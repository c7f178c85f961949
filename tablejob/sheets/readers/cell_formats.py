"""How a cell of an Excel workbook is formatted, in terms that xls and xlsx share."""

from typing import NamedTuple

from tablejob.core.style import Style
from tablejob.sheets.cell import Cell
from tablejob.sheets.readers.number_formats import NumberFormat

SIDES = {
    "top": Style.BORDER_TOP,
    "bottom": Style.BORDER_BOTTOM,
    "left": Style.BORDER_LEFT,
    "right": Style.BORDER_RIGHT,
}


class CellFormat(NamedTuple):
    style: int
    look: str
    numbers: NumberFormat

    def number_cell(self, value: float) -> Cell:
        stored = Style.STORED_DATE if self.numbers.is_date else Style.STORED_NUMBER
        return Cell(self.numbers.show(value), self.style | stored, self.look)


def style_of(*bits: tuple[int, object]) -> int:
    """The bits whose condition holds."""
    return sum(bit for bit, condition in bits if condition)
