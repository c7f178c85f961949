"""A labelled table lifted off its sheet, and the ways in which offices would have laid it out."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple, TypeAlias

from tablejob.cell import BLANK, Cell, Style
from tablejob.evaluation.sheets.labelled import LabelledSheet
from tablejob.sheets.area import Area
from tablejob.sheets.block import Blocks
from tablejob.sheets.marks import Mark, marks_of

Dress: TypeAlias = Callable[[Cell, str], Cell]

_MOST_ROWS = 80
_MOST_COLUMNS = 40
_BOXED = Style.BORDER_TOP | Style.BORDER_BOTTOM | Style.BORDER_LEFT | Style.BORDER_RIGHT
STORED = Style.STORED_NUMBER | Style.STORED_DATE


class Slot(NamedTuple):
    """Slots with the same `merge`, unless it is None, are one merged cell."""

    cell: Cell = BLANK
    merge: int | None = None


class Piece(NamedTuple):
    rows: list[tuple[str, list[Slot]]]  # each with its role
    above: list[Cell]
    below: list[Cell]
    site: str

    @property
    def width(self) -> int:
        return len(self.rows[0][1])

    @property
    def head(self) -> int:
        """The number of rows before the first one of data."""
        return next((n for n, (role, _) in enumerate(self.rows) if role == "D"), 1)


def role_in_table(roles: dict[int, str], row: int, cells: Sequence[Cell]) -> str:
    """A row without a label names a group if it has one text, and is data without values if more."""
    return roles.get(row) or ("D" if len({cell.text for cell in cells} - {""}) > 1 else "N")


def pieces_of(labelled: LabelledSheet) -> Iterator[Piece]:
    sheet = labelled.sheet
    taken = {row for area in labelled.tables for row in area.rows}

    def lines(rows: range) -> list[Cell]:
        loose = (sheet.rows[row] for row in rows if row in sheet.rows and row not in taken)
        return [row[min(row)] for row in loose]

    for area, roles in labelled.tables.items():
        shown = area & Area(0, 0, _MOST_ROWS, _MOST_COLUMNS).moved(area.top, area.left)
        block = Blocks(sheet, 1 << 30).of(shown)
        slots = [list(map(Slot, row)) for row in block.slots]
        for number, (top, left, height, width) in enumerate(block.spans):
            for row in slots[top : top + height]:
                row[left : left + width] = [Slot(row[left].cell, number)] * width
        names = (role_in_table(roles, *pair) for pair in zip(shown.rows, block.slots, strict=True))
        above, below = range(area.top - 4, area.top), range(area.bottom, area.bottom + 5)
        yield Piece(list(zip(names, slots, strict=True)), lines(above), lines(below), labelled.site)


def narrowed(piece: Piece, random: Random) -> Piece:
    """Some of the columns, at times with empty ones between them."""
    width = min(piece.width, random.choice((2, 3, 3, 4, 4, 5, 6, 7, 8, 10, 14, 20)))
    skip = random.randint(0, piece.width - width) if random.random() < 0.3 else 0
    columns: list[int | None] = [0, *range(1 + skip, width + skip)]
    if width > 2 and random.random() < 0.2:
        step = random.choice((1, 2, 3, width, width))
        for at in reversed(range(random.randint(1, width - 1) if step > 3 else 1, width, step)):
            columns[at:at] = [None] * random.choice((1, 1, 1, 1, 1, 2) if step > 3 else (1,))
    return piece._replace(
        rows=[
            (role, [Slot() if n is None else row[n] for n in columns]) for role, row in piece.rows
        ]
    )


def shortened(piece: Piece, random: Random) -> Piece:
    head, body = piece.rows[: piece.head], piece.rows[piece.head :]
    height = min(len(body), random.choice((1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 24, 40)))
    start = random.choice((0, len(body) - height, random.randint(0, len(body) - height)))
    body = body[start : start + height]
    while body and body[-1][0] != "D":
        body.pop()
    return piece._replace(rows=head + body) if body else piece


def loosened(piece: Piece, random: Random) -> Piece:
    """With the empty rows, groups, sums and missing values of a table that was kept by hand."""
    head, body = piece.rows[: piece.head], piece.rows[piece.head :]
    empty = ("N", [Slot()] * piece.width)
    if random.random() < 0.15:
        body = [(role, _thinned(row, random.random() * 0.7, random)) for role, row in body]
    if len(body) > 5 and random.random() < 0.25:
        named, summed, gap = random.random() < 0.5, random.random() < 0.4, random.choice((1, 1, 2))
        step = random.randint(2, len(body) // 2)
        for at in reversed(range(0, len(body) - 1, step)):
            name = [("N", [_bold(body[at - 1][1][0]), *empty[1][1:]])] * named
            body[at:at] = (_sums(body[at - 1][1], random) * summed + [empty] * gap) * (
                at > 0
            ) + name
    if body and random.random() < 0.25:
        body += [empty] * random.choice((0, 0, 1, 1, 2)) + _sums(body[-1][1], random)
    if head and random.random() < 0.15:
        head = [(role, [Slot(), *row[1:]]) for role, row in head]
    gap = random.choice((1, 1, 1, 2)) if random.random() < 0.15 else 0
    return piece._replace(rows=head + [empty] * gap + body)


def _thinned(row: list[Slot], share: float, random: Random) -> list[Slot]:
    return [row[0], *(Slot() if random.random() < share else slot for slot in row[1:])]


def _sums(row: list[Slot], random: Random) -> list[tuple[str, list[Slot]]]:
    sums = [_bold(slot) if marks_of(slot.cell) & Mark.NUMBER else Slot() for slot in row[1:]]
    name = _bold(Slot(Cell("Total"))) if random.random() < 0.6 else Slot()
    return [("D", [name, *sums])] if any(slot.cell.text for slot in sums) else []


def _bold(slot: Slot) -> Slot:
    return Slot(slot.cell._replace(style=slot.cell.style | Style.BOLD))


def as_it_is(cell: Cell, role: str) -> Cell:
    return cell


def undressed(cell: Cell, role: str = "") -> Cell:
    return Cell(cell.text, cell.style & STORED)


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
        own = cell.style & (STORED | Style.BOLD if role in ("D", "N") else STORED)
        style = styles[role] | own
        return Cell(cell.text, style, str(style & (Style.BOLD | Style.FILLED | STORED)))

    return dress
