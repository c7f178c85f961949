"""The part of a grid that is judged: its rows and first columns that are not blank."""

from tablejob.core.buffers import Ints, folded, hashed, new_ints
from tablejob.core.cells import Cells
from tablejob.core.grid import Grid
from tablejob.core.style import SHOWN_STYLES, Style
from tablejob.structure.binning import share
from tablejob.structure.choices import (
    BANNER,
    CORNER,
    FULL,
    GAPS,
    LONE,
    LONE_FIRST,
    MOST_COLUMNS,
    SPANNER,
)
from tablejob.text.characters import bits_of, code_at
from tablejob.text.classifier import Classifier
from tablejob.text.traits import NUMERIC, ROW_TRAITS, Character, Trait

_PICTURE_KEY = 1
_NOT_OWN = Trait.EMPTY | Trait.FROM_LEFT


class Profile:
    """Slot (y, x) is at `y * width + x`. `rows` and `columns` have their numbers in the grid."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.cells: Cells = grid.cells
        self.classifier = Classifier(self.cells)
        self.rows, self.columns = Ints(grid.n_rows), Ints(grid.n_cols)
        self._first_texts = Ints(grid.n_rows)  # the column of each row's
        self._choose_lines()
        self.height: int = self.rows.size
        self.width: int = self.columns.size
        self.traits = new_ints(self.height * self.width)
        self.styles = new_ints(self.height * self.width)
        self.keys = new_ints(self.height * self.width)  # equal for equal texts; 0 for none
        self._fill()
        for span in range(self.grid.spans.size // 4):
            self._mark_span(4 * span)
        self.forms, self.patterns = new_ints(self.height), new_ints(self.height)
        self.row_keys = new_ints(self.height)  # equal for rows of equal texts
        for y in range(self.height):
            self._sum_up(y)

    def cell(self, y: int, x: int) -> int:
        return self.grid.at(self.rows.at(y), self.columns.at(x))

    def traits_at(self, y: int, x: int) -> int:
        return self.traits[y * self.width + x]

    def style_at(self, y: int, x: int) -> int:
        return self.styles[y * self.width + x]

    def key_at(self, y: int, x: int) -> int:
        return self.keys[y * self.width + x]

    def length_at(self, y: int, x: int) -> int:
        length = self.cells.length[self.cell(y, x)]
        return length or self.key_at(y, x) != 0

    def text_at(self, y: int, x: int) -> str:
        return self.cells.text_of(self.cell(y, x)) or "▣" * (self.key_at(y, x) != 0)

    def is_currency(self, y: int, x: int) -> bool:
        """Whether a cell holds nothing but such a sign."""
        cells, cell = self.cells, self.cell(y, x)
        if cells.length[cell] != 1:
            return False
        return bits_of(code_at(cells.text, cells.start[cell])) & Character.CURRENCY != 0

    def is_lone(self, y: int) -> bool:
        """Whether a row has one cell, and room for more."""
        return self.forms[y] >= SPANNER

    def distinct_texts(self, y: int, first: int) -> int:
        """From column `first` on. Empty cells count as one more text."""
        keys = Ints(self.width)
        for x in range(first, self.width):
            keys.append(self.key_at(y, x))
        return keys.distinct()

    def _choose_lines(self) -> None:
        grid = self.grid
        for row in range(grid.n_rows):
            col = 0
            while col < grid.n_cols and not self.cells.length[grid.at(row, col)]:
                col += 1
            if col < grid.n_cols:
                self.rows.append(row)
                self._first_texts.append(col)
        for col in range(grid.n_cols):
            y = 0
            while y < self.rows.size and not self._is_filled(y, col):
                y += 1
            if y < self.rows.size and self.columns.size < MOST_COLUMNS:
                self.columns.append(col)

    def _is_filled(self, y: int, col: int) -> bool:
        """After a row's first text, a picture such as a tick is a value, though it has no text."""
        cell = self.grid.at(self.rows.at(y), col)
        is_picture = self.cells.style[cell] & Style.IMAGE != 0 and col > self._first_texts.at(y)
        return bool(self.cells.length[cell] or is_picture)

    def _fill(self) -> None:
        for y in range(self.height):
            for x in range(self.width):
                cell, at = self.cell(y, x), y * self.width + x
                self.traits[at] = self.classifier.traits(cell) & ROW_TRAITS
                self.styles[at] = self.cells.style[cell] & SHOWN_STYLES
                self.keys[at] = self.cells.key[cell]
                if not self.cells.length[cell] and self._is_filled(y, self.columns.at(x)):
                    self.traits[at], self.keys[at] = Trait.MARK, _PICTURE_KEY

    def _mark_span(self, at: int) -> None:
        spans = self.grid.spans
        top, bottom = self.rows.rank(spans.at(at)), self.rows.rank(spans.at(at) + spans.at(at + 2))
        left = self.columns.rank(spans.at(at + 1))
        right = self.columns.rank(spans.at(at + 1) + spans.at(at + 3))
        for y in range(top, bottom):
            bits = Trait.WIDE if right - left > 1 else 0
            bits |= (Trait.FROM_ABOVE if y > top else 0) | (Trait.TALL if y + 1 < bottom else 0)
            for x in range(left, right):
                self.traits[y * self.width + x] |= bits | (Trait.FROM_LEFT if x > left else 0)

    def _sum_up(self, y: int) -> None:
        own = others = numbers = key = 0
        for x in range(self.width):
            traits = self.traits_at(y, x)
            own += not traits & _NOT_OWN
            others += x > 0 and not traits & Trait.EMPTY
            numbers += x > 0 and traits & NUMERIC != 0
            key = hashed(key, self.key_at(y, x))
        self.forms[y] = self._form(y, own)
        self.patterns[y] = 4 * self.forms[y] + share(numbers, others)
        self.row_keys[y] = folded(key)

    def _form(self, y: int, own: int) -> int:
        is_lone, is_wide = own < 2 <= self.width, self.first_own_traits(y) & Trait.WIDE
        if self.traits_at(y, 0) & Trait.EMPTY:
            return CORNER if not is_lone else SPANNER if is_wide else LONE
        if is_lone:
            return BANNER if is_wide else LONE_FIRST
        return FULL if own == self.width else GAPS

    def first_own_traits(self, y: int) -> int:
        """Of the first cell that starts in the row and is not empty; 0 if there is none."""
        for x in range(self.width):
            if not self.traits_at(y, x) & _NOT_OWN:
                return self.traits_at(y, x)
        return 0
