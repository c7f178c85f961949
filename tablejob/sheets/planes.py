"""A sheet as arrays for the detectors, without its empty lines and its long uniform stretches."""

from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tablejob.core.grid import check_slots
from tablejob.sheets.area import Area
from tablejob.sheets.mark_bits import SORTS, STYLES, Mark
from tablejob.sheets.marks import marks_of_all
from tablejob.sheets.placed import Placed
from tablejob.text.classifier import Classifier

Array: TypeAlias = NDArray[Any]

# No table has more empty lines than this in a run, however a stray cell far away looks.
WIDEST_GAP = 30

# A merged cell counts as this wide or tall at most, unless other cells stand beside the rest.
_MERGE_REACH = 32
# Of a stretch of rows that are all alike, this many stay at either end.
_STRETCH_ENDS = 6


class Axis(NamedTuple):
    """The rows or the columns of the planes."""

    numbers: Array  # on the sheet
    places: Array  # the same, less the lines that were left out of uniform stretches

    def pick(self, chosen: Array | slice) -> "Axis":
        return Axis(self.numbers[chosen], self.places[chosen])

    @property
    def gaps(self) -> Array:
        """The empty lines before each line."""
        return np.concatenate([[0], self.places[1:] - self.places[:-1] - 1])


class Planes(NamedTuple):
    """Every row and column holds a cell. Equal texts, and equal looks, have equal numbers."""

    rows: Axis
    columns: Axis
    marks: Array
    lengths: Array
    texts: Array
    looks: Array

    @classmethod
    def of(cls, sheet: Placed, max_slots: int) -> Self:
        """`sheet` must hold a cell."""
        merges = [merge for merge in sheet.merges if sheet.holds(merge.top, merge.left)]
        downs, acrosses = (np.array(on.view()[1:], np.int64) for on in (sheet.rows, sheet.columns))
        rows = _lines(downs, [merge.rows for merge in merges])
        columns = _lines(acrosses, [merge.columns for merge in merges])
        check_slots(len(rows) * len(columns), max_slots)
        planes = np.zeros((4, len(rows), len(columns)), np.int32)
        planes[:, rows.searchsorted(downs), columns.searchsorted(acrosses)] = _values(sheet)
        _spread(planes, _on_grid(merges, rows, columns), max_slots)
        _join_repeats(planes[0], planes[2])
        kept = _outside_stretches(planes[0], rows)
        places = rows - np.cumsum(~kept)
        return cls(Axis(rows, places).pick(kept), Axis(columns, columns), *planes[:, kept])

    @property
    def planes(self) -> tuple[Array, Array, Array, Array]:
        return self.marks, self.lengths, self.texts, self.looks

    @property
    def area(self) -> Area:
        rows, columns = self.rows.numbers, self.columns.numbers
        return Area(int(rows[0]), int(columns[0]), int(rows[-1]) + 1, int(columns[-1]) + 1)

    @property
    def cell_starts(self) -> Array:
        """Whether a cell starts in each slot."""
        starts: Array = (
            self.marks & (Mark.PRESENT | Mark.FROM_LEFT | Mark.FROM_ABOVE) == Mark.PRESENT
        )
        return starts

    @property
    def holds_table(self) -> bool:
        """Whether there is room for a table: a row of several cells, and a column of several."""
        starts = self.cell_starts
        return bool((starts.sum(axis=1) > 1).any() and (starts.sum(axis=0) > 1).any())

    def transposed(self) -> "Planes":
        return Planes(self.columns, self.rows, *(plane.T for plane in self.planes))

    def band(self, start: int, stop: int) -> "Planes":
        """Some of the rows, without the columns that are empty in them."""
        used = np.flatnonzero(self.marks[start:stop].any(axis=0))
        planes = (plane[start:stop][:, used] for plane in self.planes)
        return Planes(self.rows.pick(slice(start, stop)), self.columns.pick(used), *planes)

    def within(self, area: Area) -> "Planes":
        down = slice(*self.rows.numbers.searchsorted(area[::2]))
        across = slice(*self.columns.numbers.searchsorted(area[1::2]))
        planes = (plane[down, across] for plane in self.planes)
        return Planes(self.rows.pick(down), self.columns.pick(across), *planes)

    def filled(self) -> "Planes":
        """Without the rows that are empty in a part of larger planes."""
        used = np.flatnonzero(self.marks.any(axis=1))
        return Planes(self.rows.pick(used), self.columns, *(plane[used] for plane in self.planes))

    def cut(self, before: Array, across: bool = False) -> list["Planes"]:
        """The parts that cuts before these rows leave, or with `across` before these columns."""
        if across:
            return [part.transposed() for part in self.transposed().cut(before)]
        edges = [0, *before.tolist(), len(self.marks)]
        return list(map(self.band, edges, edges[1:]))


def _lines(filled: Array, merged: list[range]) -> Array:
    covered = {line for lines in merged for line in lines[:_MERGE_REACH]}
    return np.union1d(filled, np.fromiter(covered, np.int64, len(covered)))


def _values(sheet: Placed) -> Array:
    cells = sheet.cells
    marks = marks_of_all(Classifier(cells)).data
    values = np.array([own[: cells.count] for own in (marks, cells.length, cells.key, cells.look)])
    values[2:] |= 1 << 30  # since 0 stands for no cell
    return values[:, 1:]


def _on_grid(merges: list[Area], rows: Array, columns: Array) -> list[Area]:
    edges = np.array(merges, np.int64).reshape(-1, 4)
    edges[:, ::2] = rows.searchsorted(edges[:, ::2])
    edges[:, 1::2] = columns.searchsorted(edges[:, 1::2])
    return list(map(Area._make, edges.tolist()))


def _spread(planes: Array, merges: list[Area], max_slots: int) -> None:
    # Merged cells that overlap would paint the same slots over and over.
    check_slots(sum(merge.size for merge in merges), max_slots)
    for top, left, bottom, right in merges:
        planes[:, top:bottom, left:right] = planes[:, top : top + 1, left : left + 1]
        planes[0, top:bottom, left + 1 : right] |= Mark.FROM_LEFT
        planes[0, top + 1 : bottom, left:right] |= Mark.FROM_ABOVE


def _join_repeats(marks: Array, texts: Array) -> None:
    """Converters to CSV write a merged title into each of its slots; take those for one cell."""
    is_one_text = ((texts == texts.max(axis=1, keepdims=True)) | (texts == 0)).all(axis=1)
    repeats = (texts[:, 1:] == texts[:, :-1]) & (marks[:, 1:] & Mark.TEXT != 0)
    marks[:, 1:][repeats & is_one_text[:, None]] |= Mark.FROM_LEFT


def _outside_stretches(marks: Array, numbers: Array) -> Array:
    """Whether each row is near one that differs from its neighbour, or near an empty row."""
    plain = marks & (SORTS | STYLES)
    changes = (plain[1:] != plain[:-1]).any(axis=1) | (np.diff(numbers) > 1)
    stretch = np.concatenate([[0], np.cumsum(changes)])
    kept = np.ones(len(numbers), bool)
    kept[_STRETCH_ENDS:-_STRETCH_ENDS] = (
        stretch[: -2 * _STRETCH_ENDS] != stretch[2 * _STRETCH_ENDS :]
    )
    return kept
