"""The columns that a reader sees, among those that a table's layout needed."""

from tablejob.core.buffers import Ints
from tablejob.core.grid import Grid

_NONE = -1


class LogicalColumn:
    """A cell for each record; 0 where there is none."""

    def __init__(self, cells: Ints, path: list[str], section: str = "") -> None:
        self.cells = cells
        self.path = path
        self.section = section  # of an attribute


def logical_columns(
    grid: Grid, rows: Ints, paths: list[list[str]], first: int
) -> list[LogicalColumn]:
    """From the column `first` on: the fewest in which every text of these rows stands."""
    found: list[LogicalColumn] = []
    kept = first - 1
    for col in range(first, grid.n_cols):
        start = _widest_start(grid, rows, col, kept)
        if start == _NONE:
            continue
        path = _path_over(paths, start, col)
        column = LogicalColumn(_own_cells(grid, rows, col, first, found, path), path)
        if found and _is_staggered(found[-1], column, _spans_both(grid, rows, kept, col)):
            found[-1] = _as_one(found[-1], column)
        else:
            found.append(column)
        kept = col
    return found


def _widest_start(grid: Grid, rows: Ints, col: int, kept: int) -> int:
    """Of the cells that end in a column, and stand in none that is kept."""
    widest = _NONE
    for number in range(rows.size):
        row = rows.data[number]
        is_last = col + 1 == grid.n_cols or grid.starts_at(row, col + 1)
        if is_last and grid.cells.length[grid.at(row, col)]:
            start = col
            while start > kept and not grid.starts_at(row, start):
                start -= 1
            if start > kept and (widest == _NONE or start < widest):
                widest = start
            if widest == kept + 1:
                break
    return widest


def _path_over(paths: list[list[str]], start: int, col: int) -> list[str]:
    """Headers do not always reach as far as the cells below them."""
    path = paths[col]
    for left in range(col - 1, start - 1, -1):
        if len(paths[left]) > len(path):
            path = paths[left]
    return path


def _own_cells(
    grid: Grid, rows: Ints, col: int, first: int, found: list[LogicalColumn], path: list[str]
) -> Ints:
    """A cell that spans columns stands in each that has a header of its own. A label does not."""
    cells, is_repeated = Ints(rows.size), False
    if found:
        before: LogicalColumn = found[-1]
        is_repeated = bool(path) and path != before.path
    for number in range(rows.size):
        row = rows.data[number]
        cell = grid.at(row, col)
        if not grid.starts_at(row, col) and (first or found):
            is_label = cell == grid.at(row, max(first - 1, 0))
            if is_label or (not is_repeated and _stands_in(found, number, cell)):
                cell = 0
        cells.append(cell if grid.cells.length[cell] else 0)
    return cells


def _stands_in(found: list[LogicalColumn], number: int, cell: int) -> bool:
    """Whether it is the last text of its record so far."""
    for place in range(len(found) - 1, -1, -1):
        column: LogicalColumn = found[place]
        if column.cells.at(number):
            return column.cells.at(number) == cell
    return False


def _spans_both(grid: Grid, rows: Ints, left: int, right: int) -> bool:
    for number in range(rows.size):
        cell = grid.at(rows.data[number], right)
        if cell == grid.at(rows.data[number], left) and grid.cells.length[cell]:
            return True
    return False


def _is_staggered(left: LogicalColumn, right: LogicalColumn, is_spanned: bool) -> bool:
    """Whether the values of one column stand now in this one and now in that."""
    if not (left.path == right.path if left.path and right.path else is_spanned):
        return False
    for number in range(left.cells.size):
        if left.cells.data[number] and right.cells.data[number] not in (0, left.cells.data[number]):
            return False
    return True


def _as_one(left: LogicalColumn, right: LogicalColumn) -> LogicalColumn:
    for number in range(left.cells.size):
        left.cells.data[number] = left.cells.data[number] or right.cells.data[number]
    return LogicalColumn(left.cells, left.path or right.path)
