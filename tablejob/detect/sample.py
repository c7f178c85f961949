"""The cells of a table that `learned` looks at: a bounded number, however long the table is."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from tablejob.core.markup import SourceCell, SourceRow
from tablejob.detect.content import (
    EMPTY,
    FIELD,
    ICON,
    MEASURE,
    MIXED,
    NUMBER,
    SHAPE_LENGTH,
    SYMBOL,
    kind_of,
    shapes_of,
)

_MOST_ROWS = 12
_MOST_CELLS_A_ROW = 12
_PICTURES = frozenset(("img", "svg", "i"))
_FIELDS = frozenset(("input", "select", "textarea"))
_SERIAL_NUMBER = re.compile(r"[\[(#]?([0-9]{1,4})[\]).、]?")


class Column(NamedTuple):
    """Of a column's cells below the first row: shares of those that hold something, mostly."""

    filled: float  # of all its cells
    numeric: float
    with_digits: float
    linked: float
    bold: float
    with_colon: float
    length: float
    shapes: float  # how many differ
    place: int


class Sample:
    """Lists with an entry a cell. Those of the regular rows come first, `width` for each row.

    A row is regular when it has two texts or more, and the number of cells that most such rows
    have. Titles, notes and rows that a span shifts would blur the columns.
    """

    def __init__(
        self, rows: Sequence[SourceRow], counts: Sequence[int], textless: Sequence[SourceRow] = ()
    ) -> None:
        """`counts` has the texts in each row. Of rows without any, only the elements count."""
        self.rows, self.counts, self.textless = rows, counts, textless
        lines = [row.cells[:_MOST_CELLS_A_ROW] for row in rows]
        widths = [len(line) if count > 1 else 0 for line, count in zip(lines, counts, strict=True)]
        self.width = max(set(widths) - {0}, key=lambda width: (widths.count(width), width))
        self.regular = [n for n, width in enumerate(widths) if width == self.width]
        self.end = len(self.regular) * self.width
        others = [line for line, width in zip(lines, widths, strict=True) if width != self.width]
        self.cells = cells = list(chain(*[lines[n] for n in self.regular], *others))
        self.texts = [cell.text for cell in cells]
        self.tags = Counter(chain(*[cell.tags for cell in cells], *[r.tags for r in textless]))
        self.shapes = shapes_of(self.texts)
        self.kinds = self._kinds()
        self.lengths = [
            len(text) if len(text) > SHAPE_LENGTH else len(shape)
            for text, shape in zip(self.texts, self.shapes, strict=True)
        ]
        self.linked = bytes([2 * cell.linked > len(cell.text) for cell in cells])
        self.bold = bytes(map(stands_out, cells))

    def _kinds(self) -> bytes:
        kinds = bytearray(map(kind_of, self.shapes))
        if not (_PICTURES.isdisjoint(self.tags) and _FIELDS.isdisjoint(self.tags)):
            for number, cell in enumerate(self.cells):
                if "select" in cell.tags or not (cell.text or _FIELDS.isdisjoint(cell.tags)):
                    kinds[number] = FIELD
                elif not (cell.text or _PICTURES.isdisjoint(cell.tags)):
                    kinds[number] = ICON
        return bytes(kinds)

    def input_types(self) -> list[str]:
        cells = chain(self.cells, *[row.cells for row in self.textless])
        looks = chain(*[cell.looks for cell in cells if "input" in cell.tags])
        return [look[5:].lower() for look in looks if look.startswith("type=")]

    def body(self, place: int) -> slice:
        """A column without its first cell, which may be a header, unless little else is there."""
        return slice(place + self.width if len(self.regular) > 2 else place, self.end, self.width)

    def role(self, place: int) -> str:
        """What a column holds: nothing, icons, fields, markers, serial numbers or values."""
        body = self.body(place)
        kinds = self.kinds[body]
        filled = len(kinds) - kinds.count(EMPTY)
        if not filled:
            return "nothing"
        if 2 * kinds.count(FIELD) > filled:
            return "fields"
        if kinds.count(ICON) + kinds.count(SYMBOL) > 0.7 * filled:
            # Under a header, or last after a label, ticks and crosses are values.
            headed = self.kinds[place] > SYMBOL and len(self.regular) > 2
            last = place == self.width - 1 and SYMBOL in kinds
            if place and (headed or last):
                return "ticks"
            return "icons" if ICON in kinds else "markers"
        if place < 2 and (longest := max(self.lengths[body])) <= 6:
            texts = self.texts[body]
            if _counts_by_one(texts):
                return "serials"
            if place == 0 and longest <= 2 and 2 * len(set(texts)) <= min(len(texts), 4):
                return "markers"
        return "values"

    def column(self, place: int) -> Column:
        body = self.body(place)
        kinds, shapes = self.kinds[body], self.shapes[body]
        filled = len(kinds) - kinds.count(EMPTY) or 1
        numeric = kinds.count(NUMBER) + kinds.count(MEASURE)
        return Column(
            filled / len(kinds),
            numeric / filled,
            (numeric + kinds.count(MIXED)) / filled,
            self.linked[body].count(1) / filled,
            self.bold[body].count(1) / filled,
            (b"\n".join(shapes) + b"\n").count(b":\n") / filled,
            sum(self.lengths[body]) / filled,
            len(set(shapes)) / len(kinds),
            place,
        )


def sample_of(rows: Sequence[SourceRow]) -> Sample | str:
    """The first rows that have text, or the reason why there cannot be a table in them."""
    chosen: list[SourceRow] = []
    textless: list[SourceRow] = []
    counts, widest = [], 0
    for row in rows:
        count = 0
        for cell in row.cells:
            if cell.text:
                count += 1
        if not count:
            textless.append(row)
        elif count > 1 or widest > 1 or len(chosen) < _MOST_ROWS // 2:
            chosen.append(row)
            counts.append(count)
            widest = max(widest, count)
            if len(chosen) == _MOST_ROWS:
                break
    if len(chosen) < 2:
        return "too-few-rows"
    return Sample(chosen, counts, textless[:_MOST_ROWS]) if widest > 1 else "one-column"


def stands_out(cell: SourceCell) -> bool:
    return 2 * cell.bold > len(cell.text) or (cell.tags[0] == "th" and cell.text != "")


def _counts_by_one(texts: Sequence[str]) -> bool:
    numbers = []
    for text in filter(None, texts):
        if not (match := _SERIAL_NUMBER.fullmatch(text)):
            return False
        numbers.append(int(match[1]))
    steps = {after - before for before, after in pairwise(numbers)}
    return steps in ({1}, {-1}) and min(numbers) < 1000  # years are values
