"""Join a "$", a bracket or a "%" that has a cell of its own to its number."""

from tablejob.core.buffers import Ints, new_ints
from tablejob.core.grid import Grid
from tablejob.text.cell_values import CellValues
from tablejob.text.notation import Notation
from tablejob.text.traits import NUMERIC, Trait

_SIGN = Notation.OPENS | Notation.CLOSES


def has_signs(grid: Grid, values: CellValues, rows: Ints) -> bool:
    for number in range(rows.size):
        for col in range(1, grid.n_cols):
            if values.notation(grid.at(rows.data[number], col)) & _SIGN:
                return True
    return False


class SignJoiner:
    """Changes `grid`. `paths` are its columns' headers: a sign with one of its own is a value."""

    def __init__(self, grid: Grid, values: CellValues, paths: list[list[str]]) -> None:
        self._grid = grid
        self._values = values
        self._paths = paths
        self._starts = Ints(grid.n_cols)  # of the cells in a row that have text
        self._has_joined = new_ints(grid.n_cols)

    def join(self, rows: Ints) -> bool:
        """Gives whether any sign was joined."""
        has_joined = False
        for number in range(rows.size):
            has_joined |= self._join_row(rows.at(number))
        # Signs whose numbers are missing go with the others of their column.
        for col in range(self._grid.n_cols):
            for number in range(rows.size if self._has_joined[col] else 0):
                if self._values.notation(self._grid.at(rows.at(number), col)) & _SIGN:
                    self._grid.put(0, rows.at(number), col)
        return has_joined

    def _join_row(self, row: int) -> bool:
        grid, starts = self._grid, self._starts
        starts.cut(0)
        for col in range(grid.n_cols):
            if grid.cells.length[grid.at(row, col)] and grid.starts_at(row, col):
                starts.append(col)
        # A currency follows its number where one ends the row.
        follows = starts.size > 1 and self._signs_of(row, starts.size - 1) == _SIGN
        free, has_joined = 0, False
        for place in range(starts.size):
            if place < free or not self._is_figure(grid.at(row, starts.at(place))):
                continue
            first = last = place
            while first > free and self._belongs(row, first - 1, place, Notation.OPENS, follows):
                first -= 1
            while last + 1 < starts.size and self._belongs(
                row, last + 1, place, Notation.CLOSES, not follows
            ):
                last += 1
            if first < last:
                self._join_cells(row, first, place, last)
                has_joined = True
            free = last + 1
        return has_joined

    def _belongs(self, row: int, place: int, figure: int, side: int, not_currency: bool) -> bool:
        signs, col = self._signs_of(row, place), self._starts.at(place)
        if not signs & side or not col or (signs == _SIGN and not_currency):
            return False
        is_stored = self._grid.cells.has_stored(self._grid.at(row, self._starts.at(figure)))
        if is_stored and {"(", ")"} & set(self._text_at(row, place)):  # it has its sign already
            return False
        own, others = self._paths[col], self._paths[self._starts.at(figure)]
        return not own or not others or own == others[: len(own)] or others == own[: len(others)]

    def _join_cells(self, row: int, first: int, figure: int, last: int) -> None:
        """The new cell reaches back over the signs before it, as numbers without any do."""
        grid, starts, cells = self._grid, self._starts, self._grid.cells
        old = grid.at(row, starts.at(figure))
        texts = [self._text_at(row, place) for place in range(first, last + 1)]
        joined = cells.add_text("".join(texts), cells.style[old], cells.look[old])
        if cells.has_stored(old):
            sign = texts[0] if first < figure else texts[-1]
            cells.store(cells.text.decoded(cells.end[old], cells.stored_end[old]), sign)
        end = starts.at(last + 1) if last + 1 < starts.size else grid.n_cols
        for col in range(starts.at(first), end):
            is_covered = col < starts.at(figure) or grid.at(row, col) == old
            grid.put(joined if is_covered else 0, row, col)
        for place in range(first, last + 1):
            self._has_joined[starts.at(place)] |= place != figure

    def _is_figure(self, cell: int) -> bool:
        """Or the dash that stands for one."""
        if self._values.notation(cell) & _SIGN:
            return False
        return self._values.classifier.traits(cell) & (NUMERIC | Trait.YEAR | Trait.MISSING) != 0

    def _signs_of(self, row: int, place: int) -> int:
        return self._values.notation(self._grid.at(row, self._starts.at(place))) & _SIGN

    def _text_at(self, row: int, place: int) -> str:
        return self._grid.cells.text_of(self._grid.at(row, self._starts.at(place)))
