"""A sheet's cells in the flat arrays that pages use too, and the grid of any range of them."""

from bisect import bisect_left

from tablejob.core.buffers import Ints, folded
from tablejob.core.cells import Cells
from tablejob.core.grid import Grid, check_slots
from tablejob.core.vocabulary import hash_of
from tablejob.sheets.area import Area
from tablejob.sheets.sheet import Sheet


class Placed:
    """Cell n lies at `rows[n]` and `columns[n]`, in reading order from cell 1 on.

    The grids that are cut out of it may together have `max_slots`.
    """

    def __init__(self, sheet: Sheet, max_slots: int) -> None:
        count = sum(map(len, sheet.rows.values()))
        self.cells = Cells(count)
        self.rows, self.columns = Ints(count + 1), Ints(count + 1)
        self.merges: list[Area] = sorted({merge for merge in sheet.merges if merge.size > 1})
        self._max_slots = max_slots
        self._slots = 0
        self.rows.append(-1)
        self.columns.append(-1)
        looks: dict[str, int] = {}
        for row, cells in sorted(sheet.rows.items()):
            for column, cell in sorted(cells.items()):
                if cell.look not in looks:
                    looks[cell.look] = folded(hash_of(cell.look))
                self.cells.add_text(cell.text, cell.style, looks[cell.look])
                if cell.stored:
                    self.cells.store(cell.stored, cell.unit)
                self.rows.append(row)
                self.columns.append(column)

    def holds(self, row: int, column: int) -> bool:
        end = self.rows.rank(row + 1)
        cell = self.columns.rank(column, self.rows.rank(row), end)
        return cell < end and self.columns.at(cell) == column

    def grid(self, area: Area) -> Grid:
        check_slots(self._slots + area.size, self._max_slots)
        self._slots += area.size
        top = area.top
        left = area.left
        grid = Grid(self.cells, len(area.rows), len(area.columns))
        for row in range(grid.n_rows):
            end = self.rows.rank(top + row + 1)
            first = self.columns.rank(left, self.rows.rank(top + row), end)
            for cell in range(first, self.columns.rank(left + grid.n_cols, first, end)):
                grid.put(cell, row, self.columns.at(cell) - left)
        merges = self.merges_in(area)
        check_slots(sum([merge.size for merge in merges]), self._max_slots)
        for merge in merges:
            grid.merge(merge.top, merge.left, len(merge.rows), len(merge.columns))
        return grid

    def merges_in(self, area: Area) -> list[Area]:
        """Those that start in it, counted from its corner."""
        start, stop = (
            bisect_left(self.merges, (area.top,)),
            bisect_left(self.merges, (area.bottom,)),
        )
        inside = [merge & area for merge in self.merges[start:stop] if merge.left in area.columns]
        return [merge.moved(-area.top, -area.left) for merge in inside if merge.size > 1]
