"""The kinds of personal data in a table's cells. Only texts that could hold any are searched."""

from tablejob.core.cells import Cells
from tablejob.core.grid import Grid
from tablejob.signals.patterns import KINDS, is_phone_label, kinds_in
from tablejob.text.cell_values import CellValues
from tablejob.text.notation import DATE, NUMBER, WITH_UNIT, Notation
from tablejob.text.traits import Trait

_AT, _ZERO, _NINE, _POINT, _COLON, _SPACE, _DASH, _OPEN, _CLOSE, _SLASH = b"@09.: -()/"
_FEWEST_DIGITS = 7
_HEADER_ROWS = 3
_AMOUNT = DATE | WITH_UNIT | Notation.FRACTION | Notation.TWO_WAYS


def personal_data(grid: Grid, values: CellValues) -> list[str]:
    found: set[str] = set()
    labelled: dict[int, bool] = {}  # by column
    for row in range(grid.n_rows):
        for col in range(grid.n_cols):
            cell = grid.at(row, col)
            notation = values.notation(cell)
            if notation & (_AMOUNT | Notation.BLANK) or not _may_hold_any(grid.cells, cell):
                continue
            if col not in labelled:
                labelled[col] = _is_headed_phone(grid, col)
            is_phone = labelled[col] or (col > 0 and _names_phone(values, grid.at(row, col - 1)))
            if is_phone or not notation & NUMBER:
                found.update(kinds_in(grid.cells.lines_of(cell), is_phone))
    return [kind for kind in KINDS if kind in found] if found else []


def _may_hold_any(cells: Cells, cell: int) -> bool:
    """Whether it has an "@", a long run of digits and their marks, or the marks of an address."""
    digits = points = colons = 0
    for at in range(cells.start[cell], cells.end[cell]):
        byte = cells.text.data[at]
        if _ZERO <= byte <= _NINE:
            digits += 1
        elif byte == _POINT:
            points += digits > 0
        elif byte == _COLON:
            colons += 1
        elif byte > _SPACE and byte < 0x80 and byte not in (_DASH, _OPEN, _CLOSE, _SLASH):
            digits = points = 0
        elif byte == _SPACE:
            colons = 0
        if byte == _AT or digits >= _FEWEST_DIGITS or points == 3 or colons == 3:
            return True
    return False


def _is_headed_phone(grid: Grid, col: int) -> bool:
    rows = range(min(grid.n_rows, _HEADER_ROWS))
    return is_phone_label(" ".join([grid.cells.text_of(grid.at(row, col))[:40] for row in rows]))


def _names_phone(values: CellValues, cell: int) -> bool:
    traits = values.classifier.traits(cell)
    is_label = traits & Trait.WORDS != 0 and not traits & Trait.LONG
    return is_label and is_phone_label(values.cells.text_of(cell))
