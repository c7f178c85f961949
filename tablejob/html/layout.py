"""Lay a table's rows out as the rectangular grid that a browser shows."""

from tablejob.core.buffers import Ints, new_ints
from tablejob.core.grid import Grid, check_slots
from tablejob.html.markup import Markup

_MOST_COLSPAN = 1000
_MOST_ROWSPAN = 65534


def lay_out(markup: Markup, rows: Ints, max_slots: int) -> Grid:
    """Refuses a table of more than `max_slots` before any grid is built."""
    if _has_spans(markup, rows):
        return _Places(markup, rows, max_slots).grid()
    n_cols = 0
    for number in range(rows.size):
        n_cols = max(n_cols, markup.cells_in(rows.at(number)))
    check_slots(rows.size * n_cols, max_slots)
    grid = Grid(markup.cells, rows.size if n_cols else 0, n_cols)
    for number in range(grid.n_rows):
        first = markup.first_cell[rows.at(number)]
        for col in range(markup.cells_in(rows.at(number))):
            grid.put(first + col, number, col)
    return grid


def check_size(markup: Markup, rows: Ints, max_slots: int) -> None:
    """Refuse what `lay_out` would for its slots, but spare small tables the work."""
    if rows.size * _count_cells(markup, rows) > max_slots:
        lay_out(markup, rows, max_slots)


def colspan_of(markup: Markup, cell: int) -> int:
    written = markup.colspan[cell]
    return min(written or 1, _MOST_COLSPAN)


class _Places:
    """The HTML table model: a cell takes the first column that no cell from above covers."""

    def __init__(self, markup: Markup, rows: Ints, max_slots: int) -> None:
        self._markup = markup
        self._rows = rows
        self._max_slots = max_slots
        # By the cell's position in the table. `right` and `bottom` are the first lines outside.
        count = _count_cells(markup, rows)
        self._left, self._right, self._bottom = new_ints(count), new_ints(count), new_ints(count)
        self._placed = 0
        self._started: set[int] = set()  # the columns in which some cell starts
        # The positions of the cells that reach into the next row, from the left.
        self._above, self._spare = Ints(), Ints()

    def grid(self) -> Grid:
        group_end = 0
        for number in range(self._rows.size):
            if number == group_end:
                group_end = self._group_end(number)
            self._place_row(number, group_end)
            check_slots(self._rows.size * len(self._started), self._max_slots)
        self._drop_unstarted_columns()
        return self._painted()

    def _group_end(self, number: int) -> int:
        group = self._markup.group[self._rows.at(number)]
        while number < self._rows.size and self._markup.group[self._rows.at(number)] == group:
            number += 1
        return number

    def _place_row(self, number: int, group_end: int) -> None:
        markup, above, row = self._markup, self._above, self._rows.at(number)
        col = passed = 0
        for cell in range(markup.first_cell[row], markup.end_cell[row]):
            while passed < above.size and self._left[above.at(passed)] <= col:
                col = max(col, self._right[above.at(passed)])
                self._carry(above.at(passed), number)
                passed += 1
            position, rowspan = self._placed, min(markup.rowspan[cell], _MOST_ROWSPAN)
            self._left[position], self._right[position] = col, col + colspan_of(markup, cell)
            self._bottom[position] = min(number + rowspan, group_end) if rowspan else group_end
            self._started.add(col)
            self._carry(position, number)
            col = self._right[position]
            self._placed += 1
        for rest in range(passed, above.size):
            self._carry(above.at(rest), number)
        above.cut(0)
        self._above, self._spare = self._spare, above

    def _carry(self, position: int, number: int) -> None:
        if self._bottom[position] > number + 1:
            self._spare.append(position)

    def _drop_unstarted_columns(self) -> None:
        kept = Ints(len(self._started))
        for col in sorted(self._started):
            kept.append(col)
        for position in range(self._placed):
            self._left[position] = kept.rank(self._left[position])
            self._right[position] = kept.rank(self._right[position])

    def _painted(self) -> Grid:
        markup, position, painted = self._markup, 0, 0
        grid = Grid(markup.cells, self._rows.size, len(self._started))
        for number in range(self._rows.size):
            row = self._rows.at(number)
            for cell in range(markup.first_cell[row], markup.end_cell[row]):
                left = self._left[position]
                height = self._bottom[position] - number
                width = self._right[position] - left
                # Overlapping cells paint slots more than once, and could a thousand times over.
                painted += height * width
                check_slots(painted // 4, self._max_slots)
                grid.spread(cell, number, left, height, width)
                position += 1
        return grid


def _count_cells(markup: Markup, rows: Ints) -> int:
    cells = 0
    for number in range(rows.size):
        cells += markup.cells_in(rows.at(number))
    return cells


def _has_spans(markup: Markup, rows: Ints) -> bool:
    for number in range(rows.size):
        for cell in range(markup.first_cell[rows.at(number)], markup.end_cell[rows.at(number)]):
            if markup.colspan[cell] > 1 or markup.rowspan[cell] != 1:
                return True
    return False
