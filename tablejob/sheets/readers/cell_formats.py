"""From a stored value and its formatting to a cell, in terms that all workbooks share."""

from datetime import datetime, time, timedelta
from typing import NamedTuple

from tablejob.core.style import Style
from tablejob.sheets.cell import Cell
from tablejob.sheets.readers.iso_dates import Shown, moment_of
from tablejob.sheets.readers.number_formats import NumberFormat
from tablejob.sheets.readers.plain_values import plain_number
from tablejob.sheets.sheet import text_cell

SIDES = {
    "top": Style.BORDER_TOP,
    "bottom": Style.BORDER_BOTTOM,
    "left": Style.BORDER_LEFT,
    "right": Style.BORDER_RIGHT,
}
_DAY_ZERO = datetime(1899, 12, 31)


class CellFormat(NamedTuple):
    style: int
    look: str
    numbers: NumberFormat

    def number_cell(self, value: float) -> Cell:
        numbers, text = self.numbers, self.numbers.show(value)
        if numbers.moment and (moment := moment_of(value, numbers.from_1904)):
            stored = numbers.moment.stored(moment) if value >= 1 or numbers.from_1904 else ""
            return Cell(text, self.style | Style.STORED_DATE, self.look, stored=stored)
        if numbers.is_duration:
            return Cell(text, self.style | Style.STORED_DATE, self.look)
        style, stored = self.style | Style.STORED_NUMBER, plain_number(value, numbers.is_percent)
        return Cell(text, style, self.look, stored=stored, unit=numbers.unit)

    def written_number_cell(self, written: str) -> Cell | None:
        try:
            return self.number_cell(float(written))
        except ValueError:  # some programs call every text a number
            return text_cell(written, self.style, self.look)

    def written_moment_cell(self, written: str) -> Cell | None:
        """For a date or time that the file holds in ISO form, and not as a serial number."""
        try:
            moment = datetime.fromisoformat(
                f"1899-12-31T{written}" if ":" in written[:3] else written
            )
        except ValueError:
            return text_cell(written, self.style, self.look)
        # Excel writes a time of day, and a duration, as a moment of its calendar's first days.
        days = (moment.replace(tzinfo=None) - _DAY_ZERO) / timedelta(days=1)
        if self.numbers.is_duration:
            return self.number_cell(days + (days >= 60))
        shown = self.numbers.moment or Shown(True, moment.time() != time(), fraction=True)
        if 0 <= days < 1 and shown.time:
            shown = shown._replace(date=False)
        style = self.style | Style.STORED_DATE
        return Cell(shown.text(moment), style, self.look, stored=shown.stored(moment))

    def boolean_cell(self, value: bool) -> Cell:
        return Cell(str(value).upper(), self.style, self.look, stored=str(value).lower())


def style_of(*bits: tuple[int, object]) -> int:
    """The bits whose condition holds."""
    return sum(bit for bit, condition in bits if condition)
