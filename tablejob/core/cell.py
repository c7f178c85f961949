"""A cell with its formatting, in terms that HTML and spreadsheets share."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Final, NamedTuple


class Style:
    """The bits of `Cell.style`: plain integers, since `enum.IntFlag` is slow in inner loops."""

    BOLD: Final = 1 << 0
    ITALIC: Final = 1 << 1
    UNDERLINED: Final = 1 << 2
    COLOURED: Final = 1 << 3  # the text
    FILLED: Final = 1 << 4  # the background
    CENTRED: Final = 1 << 5
    RIGHT_ALIGNED: Final = 1 << 6
    INDENTED: Final = 1 << 7
    BORDER_TOP: Final = 1 << 8
    BORDER_BOTTOM: Final = 1 << 9
    BORDER_LEFT: Final = 1 << 10
    BORDER_RIGHT: Final = 1 << 11
    # HTML only.
    TH: Final = 1 << 12
    IN_HEAD: Final = 1 << 13
    IN_FOOT: Final = 1 << 14
    LINK: Final = 1 << 15
    IMAGE: Final = 1 << 16
    CONTROL: Final = 1 << 17
    # Spreadsheets only: the file stores a number or a date, whatever its text looks like.
    STORED_NUMBER: Final = 1 << 18
    STORED_DATE: Final = 1 << 19
    # HTML only: a class such as "header" or "title" says what the style sheet would show.
    CALLED_HEADER: Final = 1 << 20


class Cell(NamedTuple):
    """What fills a slot of the grid. A spanning cell fills every slot that it covers."""

    text: str = ""
    style: int = 0
    # Opaque: cells with the same `look` have the same font, colours, classes and number format.
    look: str = ""
    # HTML only, for `scope`, `id` and `headers`.
    attributes: Mapping[str, str] = MappingProxyType({})


BLANK: Final = Cell()
