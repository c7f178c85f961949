"""The rectangular grid of a range, with a merged cell in every slot that it covers."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple

from tablejob.core.cell import BLANK, Cell
from tablejob.errors import Refused
from tablejob.sheets.area import Area
from tablejob.sheets.sheet import Sheet, check_slots
from tablejob.table import Span


class Block(NamedTuple):
    slots: list[list[Cell]]
    spans: list[Span]

    def texts(self, max_text_bytes: int) -> list[list[str]]:
        """The grid of texts, unless they come to more than the limit with spans repeated."""
        grid = [[cell.text for cell in row] for row in self.slots]
        check_text(grid, max_text_bytes)
        return grid

    def only(self, rows: Sequence[int]) -> "Block":
        """These rows alone, given in order."""
        spans = []
        for span in self.spans:
            top, bottom = bisect_left(rows, span.row), bisect_left(rows, span.row + span.rows)
            if (bottom - top) * span.cols > 1:
                spans.append(span._replace(row=top, rows=bottom - top))
        return Block([self.slots[row] for row in rows], spans)


class Blocks:
    """Cuts ranges out of one sheet. Together they may have `max_slots`."""

    def __init__(self, sheet: Sheet, max_slots: int) -> None:
        self._sheet = sheet
        self._max_slots = max_slots
        self._slots = 0
        self._merges = sorted(merge for merge in set(sheet.merges) if merge.size > 1)

    def of(self, area: Area) -> Block:
        check_slots(self._slots + area.size, self._max_slots)
        self._slots += area.size
        rows, empty = self._sheet.rows, [BLANK] * len(area.columns)
        slots = [
            list(map(rows[row].get, area.columns, repeat(BLANK))) if row in rows else empty.copy()
            for row in area.rows
        ]
        merges = self._merges_in(area)
        check_slots(sum(merge.size for merge in merges), self._max_slots)
        for top, left, bottom, right in merges:
            for row in slots[top:bottom]:
                row[left:right] = [slots[top][left]] * (right - left)
        return Block(slots, [Span(m.top, m.left, len(m.rows), len(m.columns)) for m in merges])

    def _merges_in(self, area: Area) -> list[Area]:
        start, stop = (bisect_left(self._merges, (row,)) for row in (area.top, area.bottom))
        inside = (merge & area for merge in self._merges[start:stop] if merge.left in area.columns)
        return [merge.moved(-area.top, -area.left) for merge in inside if merge.size > 1]


def check_text(grid: list[list[str]], max_bytes: int) -> None:
    characters = sum(sum(map(len, row)) for row in grid)
    if characters * 4 <= max_bytes:
        return
    if characters > max_bytes or sum(len("".join(row).encode()) for row in grid) > max_bytes:
        raise Refused("too-much-text", f"The grid holds over {max_bytes:,} bytes of text.")
