"""The rectangular grid of a table, from a page or a sheet alike."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

from tablejob.core.buffers import Ints, new_ints
from tablejob.core.cells import Cells
from tablejob.core.column_values import Span
from tablejob.errors import Refused


class Grid:
    """Each slot names its cell. A spanning cell stands in every slot that it covers."""

    def __init__(self, cells: Cells, n_rows: int, n_cols: int) -> None:
        self.cells = cells
        self.n_rows = n_rows
        self.n_cols = n_cols
        self.slots = new_ints(n_rows * n_cols)
        self.spans = Ints(4)  # the four fields of each `Span`, one after another

    def at(self, row: int, col: int) -> int:
        return self.slots[row * self.n_cols + col]

    def put(self, cell: int, row: int, col: int) -> None:
        self.slots[row * self.n_cols + col] = cell

    def spread(self, cell: int, row: int, col: int, rows: int, cols: int) -> None:
        """Put a cell in a rectangle of slots. Where two overlap, the earlier one shows."""
        for down in range(row, row + rows):
            for across in range(col, col + cols):
                if not self.at(down, across):
                    self.put(cell, down, across)
        self._add_span(row, col, rows, cols)

    def merge(self, row: int, col: int, rows: int, cols: int) -> None:
        """Let the cell of a slot cover a rectangle, and whatever stood there."""
        for down in range(row, row + rows):
            for across in range(col, col + cols):
                self.put(self.at(row, col), down, across)
        self._add_span(row, col, rows, cols)

    def copy(self) -> "Grid":
        """With the same cells."""
        grid = Grid(self.cells, self.n_rows, self.n_cols)
        grid.spans.extend(self.spans)
        for slot in range(self.n_rows * self.n_cols):
            grid.slots[slot] = self.slots[slot]
        return grid

    def only(self, rows: list[int]) -> "Grid":
        """These rows alone, given in order."""
        grid = Grid(self.cells, len(rows), self.n_cols)
        for number in range(grid.n_rows):
            for col in range(self.n_cols):
                grid.put(self.at(rows[number], col), number, col)
        for span in self.span_list():
            top, bottom = bisect_left(rows, span.row), bisect_left(rows, span.row + span.rows)
            grid._add_span(top, span.col, bottom - top, span.cols)
        return grid

    def is_blank(self, row: int) -> bool:
        col = 0
        while col < self.n_cols and not self.cells.length[self.at(row, col)]:
            col += 1
        return col == self.n_cols

    def starts_at(self, row: int, col: int) -> bool:
        """Whether a slot holds another cell than the slot to its left."""
        return not col or self.at(row, col) != self.at(row, col - 1)

    def row_texts(self, row: int) -> list[str]:
        return [self.cells.text_of(self.at(row, col)) for col in range(self.n_cols)]

    def texts(self) -> list[list[str]]:
        return [self.row_texts(row) for row in range(self.n_rows)]

    def span_list(self) -> list[Span]:
        fields = self.spans.to_list()
        return [Span(*fields[at : at + 4]) for at in range(0, len(fields), 4)]

    def text_bytes(self) -> int:
        """With spans repeated."""
        size = 0
        for slot in range(self.n_rows * self.n_cols):
            size += self.cells.end[self.slots[slot]] - self.cells.start[self.slots[slot]]
        return size

    def _add_span(self, row: int, col: int, rows: int, cols: int) -> None:
        if rows * cols > 1:
            self.spans.append(row)
            self.spans.append(col)
            self.spans.append(rows)
            self.spans.append(cols)


def grid_of(texts: Sequence[Sequence[str]], spans: Iterable[Span] = ()) -> Grid:
    """The grid of a table that was stored. It knows no styles."""
    n_cols = len(texts[0]) if texts else 0
    grid = Grid(Cells(len(texts) * n_cols), len(texts), n_cols)
    for row, col, rows, cols in spans:
        grid.spread(grid.cells.add_text(texts[row][col]), row, col, rows, cols)
    for row in range(grid.n_rows):
        for col in range(n_cols):
            if texts[row][col] and not grid.at(row, col):
                grid.put(grid.cells.add_text(texts[row][col]), row, col)
    return grid


def check_slots(slots: int, max_slots: int) -> None:
    if slots > max_slots:
        raise Refused("too-many-slots", f"The grid would have more than {max_slots:,} slots.")


def check_text(grid: Grid, max_bytes: int) -> None:
    if grid.text_bytes() > max_bytes:
        raise Refused("too-much-text", f"The grid holds over {max_bytes:,} bytes of text.")
