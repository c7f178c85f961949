"""How the values of one column are written, counted."""

from tablejob.core.buffers import Ints
from tablejob.text.cell_values import CellValues
from tablejob.text.notation import BOOLEAN, DATE, NUMBER, WITH_UNIT, Notation


class ColumnTally:
    def __init__(self, values: CellValues, cells: Ints) -> None:
        self._values = values
        self._cells = cells
        self.present = self.booleans = self.numbers = self.dates = self.bracketed = 0
        # Of the numbers or dates that have only one reading, by that; and of those that have two.
        self.points = self.commas = self.day_first = self.month_first = 0
        self.open_points = self.open_commas = 0
        self.seen = 0  # the bits that any text has
        self.unit_cell = 0  # one with the commonest unit other than "%"
        self._unit_lead = self._word = self._word_lead = 0
        self._count()

    def is_enough(self, fitting: int) -> bool:
        """Three in four must fit. A placeholder that recurs does not count against them."""
        if not fitting or 4 * fitting >= 3 * self.present:
            return fitting > 0
        placeholders, keys = 0, self._values.cells.key
        for number in range(self._cells.size if self._word else 0):
            placeholders += keys[self._cells.at(number)] == self._word
        if not 2 <= placeholders <= 2 * fitting or fitting < 2:
            return False
        return 4 * fitting >= 3 * (self.present - placeholders)

    def _count(self) -> None:
        for number in range(self._cells.size):
            cell = self._cells.data[number]
            notation = self._values.notation(cell)
            if notation & Notation.BLANK:
                continue
            self.present += 1
            self.seen |= notation
            if notation & NUMBER:
                self._count_number(cell, notation)
            elif notation & DATE:
                self.dates += 1
                self.day_first += notation & DATE == Notation.DAY_FIRST
                self.month_first += notation & DATE == Notation.MONTH_FIRST
            elif notation & BOOLEAN:
                self.booleans += 1
            elif notation & Notation.WORDY:
                self._vote_for_word(self._values.cells.key[cell])

    def _count_number(self, cell: int, notation: int) -> None:
        self.numbers += 1
        self.bracketed += notation & Notation.BRACKETED != 0
        self.points += notation & NUMBER == Notation.BY_POINT
        self.commas += notation & NUMBER == Notation.BY_COMMA
        if notation & Notation.TWO_WAYS:
            self.open_points += notation & Notation.POINTED != 0
            self.open_commas += notation & Notation.POINTED == 0
        if notation & WITH_UNIT & ~Notation.PERCENT:
            keys = self._values.cells.unit_key
            self.unit_cell = self.unit_cell if self._unit_lead else cell
            self._unit_lead += 1 if keys[cell] == keys[self.unit_cell] else -1

    def _vote_for_word(self, key: int) -> None:
        """What most of the votes are for is in the lead at the end."""
        self._word = self._word if self._word_lead else key
        self._word_lead += 1 if key == self._word else -1
