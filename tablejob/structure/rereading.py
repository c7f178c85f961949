"""The values of a stored table's `cells`, which have lost their lines and a workbook's numbers.

The tidy view has both, so each text is looked up there before it is read.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from tablejob.core.buffers import Buffer, Ints
from tablejob.core.cells import Cells
from tablejob.core.grid import Grid
from tablejob.core.style import Style
from tablejob.structure.conventions import Conventions
from tablejob.structure.describe import cells_in
from tablejob.structure.series import Series
from tablejob.structure.value_types import TEXT, TypedColumn
from tablejob.text.cell_values import CellValues
from tablejob.text.classifier import Classifier
from tablejob.text.clean_grid import cleaned
from tablejob.text.notation import DATE, NUMBER, Notation


class Known(NamedTuple):
    """The texts of the tidy view with their values, in the grid's reading order."""

    pairs: Iterable[tuple[str, str | None]]
    is_sheet: bool


def read_again(
    series: Sequence[Series], known: Known, language: str | None, is_turned: bool
) -> list[Series]:
    """With their values and units. The types of a turned table are judged here."""
    grid = _grid(series, known, is_turned)
    values, rows, conventions = CellValues(Classifier(grid.cells)), Ints(), Conventions(language)
    for row in range(grid.n_rows):
        rows.append(row)
    columns = [
        TypedColumn(values, cells_in(grid, rows, col), each.name) for col, each in enumerate(series)
    ]
    for column in columns:
        column.show(conventions)
    found = []
    for column, each in zip(columns, series, strict=True):
        if is_turned:
            column.settle(conventions)
        value_type = column.plain_type() if is_turned else each.type
        if value_type != TEXT:
            column.take_as(value_type, conventions)
            each = Series(each.name, each.texts, value_type, list(_values(column)), column.unit())
        found.append(each)
    return found


def _values(column: TypedColumn) -> Iterator[str | None]:
    out = Buffer()
    for cell in column.cells.to_list():
        out.cut(0)
        column.write_value(cell, out, False)
        yield out.decoded(0, out.size) or None


def _grid(series: Sequence[Series], known: Known, is_turned: bool) -> Grid:
    """Its cells are as near to those that were read as can be told."""
    n_rows, n_cols = len(series[0].texts) if series else 0, len(series)
    grid = Grid(Cells(n_rows * n_cols), n_rows, n_cols)
    slots = [(row, col) for row in range(n_rows) for col in range(n_cols) if series[col].texts[row]]
    if is_turned:
        slots.sort(key=lambda slot: slot[1])
    twins = _twins(known, Counter(chain.from_iterable(each.texts for each in series)))
    values = CellValues(Classifier(grid.cells))
    for row, col in slots:
        shown = series[col].texts[row]
        text, value = twins[shown].pop() if twins.get(shown) else (shown, None)
        cell = grid.cells.add_text(text)
        if shown not in twins and values.notation(cell) & Notation.SPACED and not known.is_sheet:
            cell = grid.cells.add_text(text.replace(" ", "\n"))  # one of two numbers was struck out
        grid.put(_with_value(values, cell, value, known.is_sheet) if value else cell, row, col)
    return cleaned(grid)


def _twins(known: Known, uses: Counter[str]) -> dict[str, list[tuple[str, str | None]]]:
    """By the text on one line, and the last first. Equal texts may hide different numbers."""
    twins = defaultdict(list)
    for text, value in known.pairs:
        twins[text.replace("\n", " ")].append((text, value))
    for shown, found in twins.items():
        if len(found) != uses[shown]:
            texts, is_one = [text for text, _ in found], len(set(found)) == 1
            found[:] = [found[0] if is_one else (min(texts), None)] * uses[shown]
        found.reverse()
    return dict(twins)


def _with_value(values: CellValues, cell: int, value: str, is_sheet: bool) -> int:
    """A cell that stores its value, as a workbook's does. On a page that only settles a reading."""
    cells, notation = values.cells, values.notation(cell)
    if value in ("true", "false") or not (is_sheet or notation & Notation.TWO_WAYS):
        return cell
    has_unit = notation & (Notation.MONEY | Notation.PERCENT) and notation & NUMBER
    is_date = notation & DATE or value[4:5] == value[7:8] == "-"
    unit = values.unit(cell) if has_unit else ""
    stored = cells.add_text(
        cells.lines_of(cell), Style.STORED_DATE if is_date else Style.STORED_NUMBER
    )
    cells.store(value, unit)
    return stored
