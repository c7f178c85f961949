"""Give each filled cell a role, which is the first step of Remove and Conquer."""

from collections.abc import Callable
from typing import Final, NamedTuple

import numpy as np

from tablejob.sheets.lines import BITS, BRIEF, FeatureMatrix, bits_of, measure_lines
from tablejob.sheets.mark_bits import SORTS
from tablejob.sheets.planes import Array, Planes

EMPTY: Final = 0
METADATA: Final = 1  # titles and notes
HEADER: Final = 2
DATA: Final = 3

_CHUNK_CELLS = 1 << 15


class CellFeatures:
    """A cell is told by itself, by its four neighbours, and by the lines that it stands in."""

    def __init__(self, planes: Planes) -> None:
        self._grid = planes
        self._rows = measure_lines(planes)
        self._brief = self._rows.only(BRIEF)
        self._columns = measure_lines(planes.transposed()).only(BRIEF)
        self._padded = np.pad(planes.marks, 1)
        self._full = np.cumsum(self._rows.column("cells") > 1)

    def at(self, rows: Array, columns: Array) -> FeatureMatrix:
        own = {
            "length": self._grid.lengths[rows, columns],
            "column": columns,
            "full rows above": self._full[rows],
            "full rows below": self._full[-1] - self._full[rows],
        }
        for side, down, across in (("up", 0, 1), ("down", 2, 1), ("left", 1, 0), ("right", 1, 2)):
            neighbour = self._padded[rows + down, columns + across]
            own[f"{side} sort"] = np.log2((neighbour & SORTS) + 1)
            own[f"{side} alike"] = neighbour == self._grid.marks[rows, columns]
        marks = bits_of(self._grid.marks[rows, columns]).astype(np.float32)
        return FeatureMatrix.joined(
            {
                "cell": FeatureMatrix.of(own),
                "cell is": FeatureMatrix(list(BITS), marks),
                "row": self._rows.at(rows),
                "row above": self._brief.at(rows - 1),
                "row below": self._brief.at(rows + 1),
                "column": self._columns.at(columns),
            }
        )


class CellRoles(NamedTuple):
    """The probability that a cell lies in a table, and that a cell of a table is a header."""

    in_table: Callable[[FeatureMatrix], Array]
    header: Callable[[FeatureMatrix], Array]

    def of(self, planes: Planes) -> Array:
        roles = np.full(planes.marks.shape, EMPTY, np.int8)
        cells, filled = CellFeatures(planes), np.argwhere(planes.marks)
        for start in range(0, len(filled), _CHUNK_CELLS):
            rows, columns = filled[start : start + _CHUNK_CELLS].T
            features = cells.at(rows, columns)
            inner = np.where(self.header(features) > 0.5, HEADER, DATA)
            roles[rows, columns] = np.where(self.in_table(features) > 0.5, inner, METADATA)
        return with_whole_headers(planes, roles)


def with_whole_headers(planes: Planes, roles: Array) -> Array:
    """A line or two of dates or figures within a deep header would else be a table's body."""
    mended, touches = roles.copy(), (planes.rows.gaps == 0)[:, None]
    is_header = roles == HEADER
    is_inner, is_last = (roles == DATA) & touches, is_header & touches
    one = is_header[:-2] & is_inner[1:-1] & is_last[2:]
    two = is_header[:-3] & is_inner[1:-2] & is_inner[2:-1] & is_last[3:]
    mended[1:-1][one] = mended[1:-2][two] = mended[2:-1][two] = HEADER
    return mended
