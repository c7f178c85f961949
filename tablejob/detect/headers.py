"""The test of completeness: has a table a header of its own, and would these rows do as one?"""

import re
from collections.abc import Callable, Sequence
from html import unescape

from tablejob.core.markup import SourceCell, SourceRow
from tablejob.detect.content import MEASURE, NUMBER, kind_of, shapes_of
from tablejob.detect.sample import stands_out

_ROWS_READ = 8
_LONGEST_LABEL = 60
_LONGEST_TITLE = 150
_CONTROLS = frozenset(("input", "select", "textarea"))
_SPAN = re.compile(r"\s*0*([1-9][0-9]{0,2})")
_TAG = re.compile(r"<[^<>]*>")
_WIDE_GAP = re.compile(r"[ \t\r\n]*(?:[\0\xa0\u2002\u2003\u3000]|  )[\s\0]*")


class Body:
    """The first rows of a table, as far as they tell what header it needs."""

    def __init__(self, rows: Sequence[SourceRow]) -> None:
        first = rows[:_ROWS_READ]
        self.rows = [row for row in first if len(texts_of(row)) > 1]
        self.width = max(map(width_of, first), default=0)
        plain = [row for row in self.rows if len(row.cells) == self.width]
        # Columns that only make room have no header.
        self.places = sorted({n for row in plain for n, c in enumerate(row.cells) if c.text})

    def has_header(self) -> bool:
        """Whether the first row is marked as one, or differs from both rows below it."""
        if len(self.rows) < 2:
            return True
        top, *below = self.rows[:3]
        if top.section == "thead" or (is_marked(top) and not is_marked(below[-1])):
            return True
        if _numbers_in(top) == 0 and all(map(_numbers_in, below)):
            return True
        return len(below) > 1 and _look(top) != _look(below[0]) == _look(below[1])

    def fitted(self, row: SourceRow) -> SourceRow | None:
        """The row with a cell over each column, if it has as many texts as there are columns."""
        cells = [_spanning(cell, 1) for cell in row.cells]
        filled = [cell for cell in cells if cell.text]
        if len(cells) == self.width and len(filled) >= max(len(self.places) - 1, 2):
            return row._replace(cells=cells)
        if len(filled) == len(self.places) > 1:
            by_place = dict(zip(self.places, filled, strict=True))
            blank = SourceCell("", "", ("td",), {}, (), 0, 0, 0, (), ())
            return row._replace(cells=[by_place.get(n, blank) for n in range(self.width)])
        return None

    def header_in(self, rows: Sequence[SourceRow]) -> list[SourceRow]:
        """Those of the last rows that make a header, fitted to the columns."""
        for count in (3, 2):
            tiers = list(rows[-count:])
            if len(tiers) == count and self._are_tiers(tiers):
                return tiers
        row = self.fitted(rows[-1])
        return [row] if row and self._reads_as_header(row) else []

    def spaced_header(
        self, row: SourceRow, markup: Callable[[], str], titled: bool
    ) -> SourceRow | None:
        """A header whose labels stand in one cell. `markup` shows how wide the gaps are."""
        cell = next(cell for cell in row.cells if cell.text)
        words, wanted = cell.text.split(), len(self.places)
        if not 2 <= wanted <= len(words) <= 4 * wanted or cell.links:
            return None
        labels = _between_wide_gaps(words, markup())
        if len(labels) != wanted:
            # With single spaces it could be a title, unless there is one already.
            cases = {word[0].islower() for word in words}
            if len(words) != wanted or len(cases) > 1 or wanted < (3 if titled else 4):
                return None
            labels = words
        cells = [cell._replace(text=label, bold=min(cell.bold, len(label))) for label in labels]
        header = self.fitted(row._replace(cells=cells))
        return header if header and self._reads_as_header(header) else None

    def across(self, row: SourceRow) -> SourceRow | None:
        """A title or note: one short text, made to span the columns."""
        filled = [cell for cell in row.cells if cell.text]
        if len(filled) != 1 or len(filled[0].text) > _LONGEST_TITLE or len(filled[0].links) > 1:
            return None
        return row._replace(cells=[_spanning(filled[0], self.width)]) if is_plain(row) else None

    def _are_tiers(self, rows: Sequence[SourceRow]) -> bool:
        return (
            len(texts_of(rows[0])) > 1
            and len(rows[0].cells) < width_of(rows[0]) == self.width
            and all(width_of(row) <= self.width and is_marked(row) for row in rows)
            and all(map(self._reads_as_header, rows))
        )

    def _reads_as_header(self, row: SourceRow) -> bool:
        labels = [cell for cell in row.cells if cell.text]
        if not is_plain(row) or any(len(cell.text) > _LONGEST_LABEL for cell in labels):
            return False
        if all(cell.tags[0] == "th" for cell in labels):
            return True
        values = {text for below in self.rows for text in texts_of(below)}
        if any(cell.text.endswith(":") or cell.text in values for cell in labels):
            return False
        if all(cell.links for cell in labels) or sum(len(cell.text) for cell in labels[:-1]) < 2:
            return False
        if is_marked(row):
            return not is_marked(self.rows[0])
        return _numbers_in(row) == 0 and (len(labels) > 2 or _numbers_in(self.rows[0]) > 0)


def texts_of(row: SourceRow) -> list[str]:
    return [cell.text for cell in row.cells if cell.text]


def width_of(row: SourceRow) -> int:
    spans = (_SPAN.match(cell.attributes.get("colspan", "")) for cell in row.cells)
    return sum(int(span[1]) if span else 1 for span in spans)


def is_marked(row: SourceRow) -> bool:
    return all(stands_out(cell) for cell in row.cells if cell.text)


def is_plain(row: SourceRow) -> bool:
    return _CONTROLS.isdisjoint(row.tags) and "table" not in row.tags


def _numbers_in(row: SourceRow) -> int:
    return sum(kind_of(shape) in (NUMBER, MEASURE) for shape in shapes_of(texts_of(row)))


def _look(row: SourceRow) -> list[str | None]:
    holders = (row.attributes, row.cells[-1].attributes)
    return [attributes.get("bgcolor") for attributes in holders]


def _spanning(cell: SourceCell, columns: int) -> SourceCell:
    kept = {key: value for key, value in cell.attributes.items() if not key.endswith("span")}
    return cell._replace(attributes=kept | {"colspan": str(columns)} if columns > 1 else kept)


def _between_wide_gaps(words: list[str], markup: str) -> list[str]:
    """The words, grouped by the tags, fixed spaces and runs of spaces between them."""
    text = unescape(_TAG.sub("\0", markup))
    found = re.search(r"[\s\0]+".join(map(re.escape, words)), text)
    if not found:
        return []
    gaps = sorted({len(gap) for gap in _WIDE_GAP.findall(found[0])})
    # Where all spaces are fixed ones, a single one stands within a label.
    line = re.sub(r"(?<=\S)\xa0(?=\S)", " ", found[0]) if len(gaps) > 1 else found[0]
    return [" ".join(label.split()) for label in _WIDE_GAP.split(line)]
