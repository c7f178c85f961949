"""What a table's author declared with `scope` and `headers`. That overrules every guess."""

from collections.abc import Iterator, Sequence
from itertools import chain
from operator import attrgetter

from tablejob.core.cell import Cell
from tablejob.table import LabelLink

Slot = tuple[int, int]

_MOST_LABELS = 16  # of one cell
_LONGEST_VALUE = 2000  # a tall cell's attributes are read again in each of its rows
_ACROSS, _DOWN = ("row", "rowgroup"), ("col", "colgroup")


class Declared:
    def __init__(self, slots: Sequence[Sequence[Cell]]) -> None:
        self._slots = slots
        self._column_heads: set[Slot] = set()
        self._row_heads: dict[int, list[int]] = {}
        self._links: list[LabelLink] = []
        names = set().union(*map(attrgetter("attributes"), chain.from_iterable(slots)))
        if "scope" in names:
            self._read_scopes()
        if "headers" in names:
            self._read_headers()

    def corrected(self, roles: Sequence[str]) -> list[str]:
        """The roles, with H for rows of column heads and D for rows with labelled data."""
        corrected = list(roles)
        heads = {row for row, _ in self._column_heads}
        for row in heads.union(self._row_heads, [link.row for link in self._links]):
            own = [col for col, cell in self._starts(row) if cell.text]
            if len(own) < 2:  # a title or a section's heading, whatever its scope
                continue
            if 2 * sum((row, col) in self._column_heads for col in own) > len(own):
                corrected[row] = "H"
            elif row not in heads and len(self._row_heads.get(row, ())) < len(own):
                corrected[row] = "D"
        return corrected

    def header_columns(self, roles: Sequence[str]) -> int:
        """How many leading columns have row heads in most of the rows that have any."""
        rows = [cols for row, cols in self._row_heads.items() if roles[row] == "D"]
        count = 0
        while 2 * sum(count in cols for cols in rows) > len(rows) and count < _MOST_LABELS:
            count += 1
        return count if rows and count < len(self._slots[0]) else 0

    def links(self, roles: Sequence[str], header_columns: int) -> list[LabelLink]:
        """Every link by `headers`, and those by `scope` that `header_columns` does not imply."""
        links = [link for link in self._links if roles[link.row] == "D"]
        linked = {(link.row, link.col) for link in links}
        for row, heads in self._row_heads.items():
            if roles[row] == "D" and heads[-1] >= header_columns:
                data = (col for col, _ in self._starts(row) if col not in heads)
                unlinked = (col for col in data if (row, col) not in linked)
                links += [LabelLink(row, col, row, head) for col in unlinked for head in heads]
        return links

    def _starts(self, row: int) -> Iterator[tuple[int, Cell]]:
        """The cells of a row, each at its first column."""
        cells = self._slots[row]
        return ((n, cell) for n, cell in enumerate(cells) if not n or cell is not cells[n - 1])

    def _read_scopes(self) -> None:
        for row in range(len(self._slots)):
            for col, cell in self._starts(row):
                scope = cell.attributes.get("scope", "")[:_LONGEST_VALUE].strip().lower()
                if scope in _DOWN:
                    self._column_heads.add((row, col))
                elif scope in _ACROSS and len(self._row_heads.setdefault(row, [])) < _MOST_LABELS:
                    self._row_heads[row].append(col)

    def _read_headers(self) -> None:
        cells = [(row, *start) for row in range(len(self._slots)) for start in self._starts(row)]
        places = {cell.attributes.get("id"): (row, col) for row, col, cell in reversed(cells)}
        for row, col, cell in cells:
            names = cell.attributes.get("headers", "")[:_LONGEST_VALUE].split()[:_MOST_LABELS]
            for top, left in sorted({places[name] for name in names if name in places}):
                label = self._slots[top][left]
                if label is cell:
                    continue
                self._links.append(LabelLink(row, col, top, left))
                if top < row and self._slots[top][col] is label is not self._slots[row][left]:
                    self._column_heads.add((top, left))
