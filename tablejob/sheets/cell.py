"""A cell as the readers of workbooks give it."""

from typing import Final, NamedTuple


class Cell(NamedTuple):
    """`style` has the bits of `Style`."""

    text: str = ""
    style: int = 0
    # Opaque: cells with the same `look` have the same font, colours, classes and number format.
    look: str = ""
    stored: str = ""  # the number, date or boolean that the file stores, in plain form
    unit: str = ""  # of a stored number: "%", or the currency or unit that its format names


BLANK: Final = Cell()
