"""A cell as the readers of workbooks give it."""

from typing import Final, NamedTuple


class Cell(NamedTuple):
    """`style` has the bits of `Style`."""

    text: str = ""
    style: int = 0
    # Opaque: cells with the same `look` have the same font, colours, classes and number format.
    look: str = ""


BLANK: Final = Cell()
