"""What a table's author declared with `scope` and `headers`. That overrules every guess."""

from tablejob.core.cells import Cells
from tablejob.core.column_values import LabelLink
from tablejob.core.grid import Grid
from tablejob.core.style import Style

_MOST_LABELS = 16  # of one cell


class Declared:
    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._cells: Cells = grid.cells
        self._column_heads: dict[int, set[int]] = {}  # their columns, by row
        self._row_heads: dict[int, list[int]] = {}
        self._links: list[LabelLink] = []
        self._read_scopes()
        if self._cells.headers:
            self._read_headers()

    def corrected(self, roles: list[str]) -> list[str]:
        """The roles, with H for rows of column heads and D for rows with labelled data."""
        corrected = list(roles)
        for row in {*self._column_heads, *self._row_heads, *[link.row for link in self._links]}:
            own = [col for col in self._starts(row) if self._cells.length[self._grid.at(row, col)]]
            if len(own) < 2:  # a title or a section's heading, whatever its scope
                continue
            if row in self._column_heads:
                are_heads = 2 * len(self._column_heads[row].intersection(own)) > len(own)
                corrected[row] = "H" if are_heads else roles[row]
            elif len(self._row_heads.get(row, ())) < len(own):
                corrected[row] = "H" if roles[row] == "H" and self._is_head(row, own) else "D"
        return corrected

    def header_columns(self, roles: list[str]) -> int:
        """How many leading columns have row heads in most of the rows that have any."""
        rows = [cols for row, cols in self._row_heads.items() if roles[row] == "D"]
        count = 0
        while 2 * len([1 for cols in rows if count in cols]) > len(rows) and count < _MOST_LABELS:
            count += 1
        return count if count < self._grid.n_cols else 0

    def links(self, roles: list[str], header_columns: int) -> list[LabelLink]:
        """Every link by `headers`, and those by `scope` that `header_columns` does not imply."""
        links = [link for link in self._links if roles[link.row] == "D"]
        linked = {(link.row, link.col) for link in links}
        for row, heads in self._row_heads.items():
            if roles[row] == "D" and heads[-1] >= header_columns:
                data = [col for col in self._starts(row) if col not in heads]
                unlinked = [col for col in data if (row, col) not in linked]
                links += [LabelLink(row, col, row, head) for col in unlinked for head in heads]
        return links

    def _is_head(self, row: int, cols: list[int]) -> bool:
        """Over a row of `th` at the top, `scope=row` says only what the first column holds."""
        wanted = Style.TH | (Style.IN_HEAD if row else 0)
        return {self._cells.style[self._grid.at(row, col)] & wanted for col in cols} == {wanted}

    def _starts(self, row: int) -> list[int]:
        """The first column of each cell of a row."""
        return [col for col in range(self._grid.n_cols) if self._grid.starts_at(row, col)]

    def _read_scopes(self) -> None:
        grid = self._grid
        for row in range(grid.n_rows):
            for col in range(grid.n_cols):
                style = self._cells.style[grid.at(row, col)]
                if style & Style.HEADS_COLUMN and grid.starts_at(row, col):
                    self._column_heads.setdefault(row, set()).add(col)
                elif style & Style.HEADS_ROW and grid.starts_at(row, col):
                    heads = self._row_heads.setdefault(row, [])
                    heads += [col] * (len(heads) < _MOST_LABELS)

    def _read_headers(self) -> None:
        grid, ids, headers = self._grid, self._cells.ids, self._cells.headers
        slots = [(row, col) for row in range(grid.n_rows) for col in self._starts(row)]
        places = {ids.get(grid.at(row, col)): (row, col) for row, col in reversed(slots)}
        for row, col in slots:
            names = headers.get(grid.at(row, col), "").split()[:_MOST_LABELS]
            for top, left in sorted({places[name] for name in names if name in places}):
                label = grid.at(top, left)
                if label == grid.at(row, col):
                    continue
                self._links.append(LabelLink(row, col, top, left))
                if top < row and grid.at(top, col) == label != grid.at(row, left):
                    self._column_heads.setdefault(top, set()).add(left)
