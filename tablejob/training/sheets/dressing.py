"""The styles in which a composed sheet is dressed."""

from collections.abc import Callable
from random import Random
from typing import TypeAlias

from tablejob.core.style import Style
from tablejob.sheets.cell import Cell

# From a cell and its role (H, D, N, title or note) to the cell in that style.
Dress: TypeAlias = Callable[[Cell, str], Cell]

_BOXED = Style.BORDER_TOP | Style.BORDER_BOTTOM | Style.BORDER_LEFT | Style.BORDER_RIGHT
_STORED = Style.STORED_NUMBER | Style.STORED_DATE


def as_it_is(cell: Cell, role: str) -> Cell:
    return cell


def undressed(cell: Cell, role: str = "") -> Cell:
    return Cell(cell.text, cell.style & _STORED)


def house_style(random: Random) -> Dress:
    """One style for the headers, one for the titles and one for the data of a whole sheet."""

    def some(*chances: tuple[int, float]) -> int:
        return sum(bit for bit, chance in chances if random.random() < chance)

    data = some((_BOXED, 0.3), (Style.CENTRED, 0.15))
    header = data | some((Style.BOLD, 0.75), (Style.FILLED, 0.3), (Style.UNDERLINED, 0.15))
    header |= some((Style.CENTRED, 0.5), (Style.BORDER_BOTTOM, 0.4))
    title = some((Style.BOLD, 0.75), (Style.UNDERLINED, 0.15), (Style.FILLED, 0.1))
    styles = {"H": header, "D": data, "N": data, "title": title, "note": some((Style.ITALIC, 0.3))}

    def dress(cell: Cell, role: str) -> Cell:
        own = cell.style & (_STORED | Style.BOLD if role in ("D", "N") else _STORED)
        style = styles[role] | own
        return Cell(cell.text, style, str(style & (Style.BOLD | Style.FILLED | _STORED)))

    return dress
