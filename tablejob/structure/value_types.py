"""Judge a column's type from all of its values, and read the values as that type."""

import re

from tablejob.core.buffers import Buffer, Ints
from tablejob.structure.column_tally import ColumnTally
from tablejob.structure.conventions import FIRST_WAY, SECOND_WAY, UNSETTLED, Conventions, prevailing
from tablejob.text import words
from tablejob.text.cell_values import CellValues
from tablejob.text.notation import BOOLEAN, DATE, NUMBER, WITH_UNIT, Notation

TEXT = "text"

_FOR_A_WORD_UNIT = 3  # numbers
_LAST_WORD = re.compile(r"(\w+)\W*\Z")


class TypedColumn:
    """Some cells, with the type and the reading that they share. `settle` finds those."""

    def __init__(self, values: CellValues, cells: Ints, name: str) -> None:
        self.cells = cells
        self.type: str = TEXT
        self.tally = ColumnTally(values, cells)
        self._values = values
        self._name = name
        self._way = self._unit_key = 0
        self._wanted = 0  # a value has one of these bits,
        self._units = 0  # and one of these as its unit,
        self._takes_bare = True  # or none; zero needs none
        self._is_torn = False  # some values have only the other reading

    def show(self, conventions: Conventions) -> None:
        """Tell the table what this column proves."""
        tally = self.tally
        if tally.is_enough(tally.numbers) and not tally.seen & Notation.CODE:
            conventions.see_numbers(
                tally.points,
                tally.commas,
                0 < tally.bracketed < tally.numbers,
                tally.seen & Notation.HUNDREDS != 0,
            )
        elif tally.dates:
            conventions.see_dates(tally.day_first, tally.month_first)

    def settle(self, conventions: Conventions) -> None:
        tally = self.tally
        if tally.is_enough(tally.numbers) and self._are_amounts(conventions):
            self._choose_mark(conventions)
            self.type = self._number_type(conventions)
        elif tally.is_enough(tally.dates):
            self._choose_order(conventions)
            self.type = "date" if self._fits(DATE, 0, True) else TEXT
        elif self._fits(BOOLEAN if tally.booleans else 0, 0, True):
            self.type = "boolean"
        if self.type == TEXT:
            self._wanted = 0

    def take_as(self, value_type: str, conventions: Conventions) -> None:
        """For a column whose type is stored. That tells whether 1.250 has a fraction."""
        tally = self.tally
        self.type = value_type
        if value_type == "date":
            self._choose_order(conventions)
        else:
            self._choose_mark(conventions)
        is_open = not (tally.points or tally.commas) and bool(tally.open_points) != bool(
            tally.open_commas
        )
        if is_open and value_type in ("integer", "decimal"):
            has_point = bool(tally.open_points) == (value_type == "decimal")
            self._way = FIRST_WAY if has_point else SECOND_WAY
        wanted = DATE if value_type == "date" else BOOLEAN if value_type == "boolean" else NUMBER
        units = Notation.MONEY * (value_type == "money") + Notation.PERCENT * (
            value_type == "percent"
        )
        self._fits(wanted, units, value_type != "percent")

    def plain_type(self) -> str:
        """For `columns`, which knows no quantities. A workbook's are numbers all the same."""
        if self.type != "quantity":
            return self.type
        return self._whole_or_not() if self.tally.seen & Notation.STORED else TEXT

    def unit(self) -> str | None:
        if self.type == "percent":
            return "%"
        has_unit = self.type in ("money", "quantity") and self.tally.unit_cell != 0
        return self._values.unit(self.tally.unit_cell) if has_unit else None

    def write_value(self, cell: int, out: Buffer, any_stored: bool) -> None:
        """Nothing if it has none. With `any_stored`, a workbook's number is one in any column."""
        notation = self._values.notation(cell)
        if (any_stored and notation & Notation.STORED and notation & NUMBER) or self._has_value(
            cell, notation
        ):
            self._values.write(cell, self._way == SECOND_WAY, out)

    def _has_value(self, cell: int, notation: int) -> bool:
        if not notation & self._wanted:
            return False
        if notation & Notation.TWO_WAYS and (self._is_torn or not self._way):
            return False
        second = Notation.BY_COMMA | Notation.MONTH_FIRST
        if not notation & (
            BOOLEAN | (second if self._way == SECOND_WAY else ~second & (NUMBER | DATE))
        ):
            return False
        if not notation & WITH_UNIT:
            return self._takes_bare or notation & Notation.ZERO != 0
        if notation & self._units & Notation.PERCENT or (
            notation & Notation.STORED and not self._units
        ):
            return True
        return notation & self._units != 0 and self._values.cells.unit_key[cell] == self._unit_key

    def _fits(self, wanted: int, units: int, takes_bare: bool) -> bool:
        """Try a reading."""
        self._wanted, self._units, self._takes_bare = wanted, units, takes_bare
        self._unit_key = self._values.cells.unit_key[self.tally.unit_cell]
        fitting = 0
        for number in range(self.cells.size if wanted else 0):
            cell = self.cells.data[number]
            notation = self._values.notation(cell)
            is_other_money = notation & units & Notation.MONEY and not notation & Notation.TWO_WAYS
            fitting += self._has_value(cell, notation) or is_other_money != 0
        is_guess = units == Notation.WORD_UNIT and fitting < _FOR_A_WORD_UNIT
        return self.tally.is_enough(fitting) and not is_guess

    def _number_type(self, conventions: Conventions) -> str:
        seen = self.tally.seen
        if seen & Notation.PERCENT:
            is_headed = (
                conventions.is_account and not seen & Notation.MONEY and self._opens_in_percent()
            )
            if self._fits(NUMBER, Notation.PERCENT, is_headed):
                return "percent"
        unit = self._values.notation(self.tally.unit_cell) & WITH_UNIT
        if unit & ~Notation.MONEY and self._fits(NUMBER, unit, False):
            return "quantity"
        # Accounts give the currency only at the top.
        if unit & Notation.MONEY and self._fits(NUMBER, unit, True):
            return "money"
        return self._whole_or_not() if self._fits(NUMBER, 0, True) else TEXT

    def _whole_or_not(self) -> str:
        for number in range(self.cells.size):
            cell = self.cells.data[number]
            notation = self._values.notation(cell)
            is_mark = (notation & Notation.POINTED != 0) == (self._way != SECOND_WAY)
            has_fraction = notation & Notation.FRACTION or (
                notation & Notation.TWO_WAYS and is_mark
            )
            if has_fraction and self._has_value(cell, notation):
                return "decimal"
        return "integer"

    def _opens_in_percent(self) -> bool:
        number = 0
        while not self._values.notation(self.cells.at(number)) & NUMBER:
            number += 1
        return self._values.notation(self.cells.at(number)) & Notation.PERCENT != 0

    def _choose_mark(self, conventions: Conventions) -> None:
        tally = self.tally
        if tally.points or tally.commas:
            self._way = SECOND_WAY if tally.commas > tally.points else FIRST_WAY
            self._is_torn = not prevailing(tally.points, tally.commas)
        elif tally.open_points and tally.open_commas:
            by_points = conventions.decimal_mark(FIRST_WAY, False)
            self._way = (
                by_points if by_points == conventions.decimal_mark(SECOND_WAY, False) else UNSETTLED
            )
        elif tally.seen & Notation.GROUPED_BY_CURRENCY:
            self._way = SECOND_WAY if tally.open_points else FIRST_WAY
        elif tally.open_points or tally.open_commas:
            seen = FIRST_WAY if tally.open_points else SECOND_WAY
            is_large = tally.seen & Notation.HUNDREDS != 0 or self._is_in_euros()
            self._way = conventions.decimal_mark(seen, is_large)

    def _choose_order(self, conventions: Conventions) -> None:
        tally = self.tally
        if tally.day_first or tally.month_first:
            self._way = SECOND_WAY if tally.month_first > tally.day_first else FIRST_WAY
            self._is_torn = tally.day_first > 0 and tally.month_first > 0
        else:
            self._way = conventions.date_order(tally.seen & Notation.POINTED != 0)

    def _is_in_euros(self) -> bool:
        return (
            self.tally.seen & Notation.MONEY != 0 and self._values.unit(self.tally.unit_cell) == "€"
        )

    def _are_amounts(self, conventions: Conventions) -> bool:
        """And not codes, versions, telephone numbers or the labels of footnotes."""
        seen = self.tally.seen
        if seen & (Notation.MONEY | Notation.STORED):
            return seen & Notation.STORED != 0 or not seen & Notation.CODE
        if seen & Notation.CODE or (
            self.tally.bracketed == self.tally.numbers and not conventions.is_account
        ):
            return False
        if seen & WITH_UNIT or not seen & (Notation.POINTED | Notation.SPACED):
            return True
        name = _LAST_WORD.search(self._name)
        if name and name[1].lower() in words.IDENTIFIERS:
            return False
        return not (seen & Notation.TENTH and self._counts_past_nine())

    def _counts_past_nine(self) -> bool:
        """Whether 3.10 stands beside 3.9 or 3.1."""
        texts = {self._values.cells.text_of(cell) for cell in self.cells.to_list()}
        stems = [text[:-2] for text in texts if text.endswith(".10")]
        return any([f"{stem}9" in texts or f"{stem}1" in texts for stem in stems])  # noqa: C419


def settle_all(columns: list[TypedColumn], conventions: Conventions) -> None:
    """What a column leaves open, the rest of its table settles."""
    column: TypedColumn
    for column in columns:
        column.show(conventions)
    for column in columns:
        column.settle(conventions)
