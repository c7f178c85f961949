"""Make busy sheets by pasting labelled tables beside and below each other."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_
from random import Random

from tablejob.core.style import Style
from tablejob.sheets.area import Area
from tablejob.sheets.cell import Cell
from tablejob.sheets.sheet import Sheet
from tablejob.sheets.sheet_roles import roles_by_row
from tablejob.training.sheets import dressing, layouts
from tablejob.training.sheets.labelled import LabelledSheet
from tablejob.training.sheets.pieces import Piece


def composed_sheets(
    sources: Sequence[Sequence[Piece]], count: int, seed: str
) -> Iterator[LabelledSheet]:
    """`sources` are drawn from equally often, however many pieces each has."""
    random = Random(seed)
    for _ in range(count):
        composer = _Composer(sources, random)
        composer.fill()
        if composer.tables:
            yield composer.result()


def undressed(labelled: LabelledSheet) -> LabelledSheet:
    """The sheet as it would be saved as CSV."""
    rows = {
        number: {at: dressing.undressed(cell) for at, cell in row.items()}
        for number, row in labelled.sheet.rows.items()
    }
    return labelled._replace(sheet=Sheet(None, rows))


class _Composer:
    def __init__(self, sources: Sequence[Sequence[Piece]], random: Random) -> None:
        self._sources = sources
        self._random = random
        self._sheet = Sheet(None)
        self.tables: dict[Area, dict[int, str]] = {}
        house = dressing.house_style(random)
        self._dress = random.choice((dressing.as_it_is, dressing.undressed, house, house))
        self._merges = self._dress is not dressing.undressed and random.random() < 0.7
        self._repeats = random.choice((0, 0, 0.5, 1))
        self._titled = random.choice((0, 0.5, 1, 1))
        self._noted = random.choice((0, 0, 0.3, 0.8))
        self._last: Piece | None = None

    def result(self) -> LabelledSheet:
        roles = dict.fromkeys(self._sheet.rows, "N")
        in_tables = (
            {row: role for row, role in roles.items() if row in self._sheet.rows}
            for roles in self.tables.values()
        )
        return LabelledSheet(self._sheet, self.tables, roles | roles_by_row(in_tables), "composed")

    def fill(self) -> None:
        choice = self._random.choice
        top, margin = self._letterhead(), choice((0, 0, 0, 1, 2))
        for _ in range(choice((1, 1, 2, 2, 3, 4))):
            left, bottom = margin + choice((0, 0, 0, 0, 0, 1)), top
            for _ in range(choice((1, 1, 1, 2, 2, 3))):
                used = self._paste(top + choice((0, 0, 0, 0, 1, 3)), left)
                if self._random.random() < 0.15:
                    used |= self._paste(used.bottom + choice((1, 1, 2)), left)
                left, bottom = used.right + choice((1, 1, 1, 1, 2, 2, 3)), max(bottom, used.bottom)
            if self._random.random() < 0.12:
                self._remarks(self._random.randint(top, bottom - 1), left, bottom)
            top = bottom + choice((0, 1, 1, 1, 1, 1, 2, 2, 2, 3, 5))

    def _drawn(self) -> Piece:
        return self._random.choice(self._random.choice(self._sources))

    def _letterhead(self) -> int:
        """Titles at the top of the sheet, some with a value beside them; gives the next row."""
        count = self._random.choice((0, 0, 1, 2, 3, 4, 5))
        beside = self._random.choice((0, 0, 0, 1, 1, 1, 2, 5))
        share, colon = self._random.choice((0.5, 1)), self._random.choice((":", ":", ""))
        for row in range(count):
            piece = self._drawn()
            values = [slot.cell for slot in piece.rows[-1][1]]
            if beside and self._random.random() < share:
                key = self._random.choice(piece.rows[0][1]).cell
                self._put(row, 0, key._replace(text=f"{key.text[:20]}{colon}"), "title")
                self._put(row, beside, self._random.choice(values), "note")
            else:
                self._put(row, 0, self._random.choice(piece.above or values), "title")
        return count + self._random.choice((0, 1, 1, 2)) if count else 0

    def _remarks(self, top: int, left: int, bottom: int) -> None:
        piece = self._drawn()
        for row, cell in zip(range(top, bottom), piece.below or piece.above, strict=False):
            self._put(row, left, cell, "note")

    def _paste(self, top: int, left: int) -> Area:
        random = self._random
        if not self._last or random.random() >= self._repeats:
            self._last = layouts.narrowed(self._drawn(), random)
        piece = layouts.loosened(layouts.shortened(self._last, random), random)
        row = top
        if random.random() < self._titled:
            titles = (piece.above or self._drawn().above)[-random.choice((1, 1, 1, 2, 4)) :]
            row = self._titles(row, range(left, left + piece.width), titles)
            row += random.choice((0, 0, 1))
        self._table(piece, row, left)
        row += len(piece.rows)
        if random.random() < self._noted and (notes := piece.below or self._drawn().below):
            row = self._lines(row + random.choice((0, 1, 1)), left, notes, "note")
        return Area(top, left, row, left + piece.width)

    def _titles(self, top: int, columns: range, titles: list[Cell]) -> int:
        """At the left, centred or merged across; at times with a unit at the right."""
        random = self._random
        column = random.choice((*[columns[0]] * 6, columns[1], columns[len(columns) // 2]))
        end = self._lines(top, column, titles, "title")
        if self._merges and column == columns[0] and random.random() < 0.3:
            across = (Area(row, column, row + 1, columns.stop) for row in range(top, end))
            self._sheet.merges += across
        elif random.random() < 0.25:
            words = random.choice(self._drawn().above or [Cell("%")]).text[: random.randint(4, 16)]
            unit = random.choice(("({})", "({})", "{}", "Unit: {}")).format(words.strip())
            end += not titles or column == columns[-1] or random.random() < 0.5
            style = random.choice((0, Style.RIGHT_ALIGNED))
            self._put(end - 1, columns[-1], Cell(unit, style), "note")
        return end

    def _lines(self, top: int, column: int, cells: list[Cell], role: str) -> int:
        for row, cell in enumerate(cells, top):
            self._put(row, column, cell, role)
        return top + len(cells)

    def _table(self, piece: Piece, top: int, left: int) -> None:
        cells: dict[object, list[Area]] = defaultdict(list)
        roles: dict[int, str] = {}
        for row, (role, slots) in enumerate(piece.rows, top):
            for column, (cell, merge) in enumerate(slots, left):
                key = (row, column) if merge is None else merge
                if cell.text and key not in cells:
                    self._put(row, column, cell, role)
                    roles[row] = role
                if cell.text and (self._merges or key not in cells):
                    cells[key].append(Area(row, column, row + 1, column + 1))
        areas = [reduce(or_, slots) for slots in cells.values()]
        whole = (len(slots) == area.size for area, slots in zip(areas, cells.values(), strict=True))
        self._sheet.merges += [a for a, ok in zip(areas, whole, strict=True) if ok and a.size > 1]
        if len({area.top for area in areas}) > 1 and len({area.left for area in areas}) > 1:
            self.tables[reduce(or_, areas)] = roles

    def _put(self, row: int, column: int, cell: Cell, role: str) -> None:
        if cell.text:
            self._sheet.rows.setdefault(row, {})[column] = self._dress(cell, role)
