"""The test of completeness: has a table a header of its own, and would these rows do as one?"""

import re
from html import unescape

from tablejob.core.buffers import Ints
from tablejob.detect.contents import is_numeric, text_content
from tablejob.html.elements import ROLES, Attribute, Role, Tag
from tablejob.html.joined import rebuilt_row
from tablejob.html.layout import colspan_of
from tablejob.html.markup import Markup
from tablejob.html.page import Page, PageTable

_ROWS_READ = 8
_LONGEST_LABEL = 60
_LONGEST_TITLE = 150
_TAG = re.compile(r"<[^<>]*>")
_WIDE_GAP = re.compile(r"(?<![ \t\r\n])[ \t\r\n]*(?:[\0\xa0\u2002\u2003\u3000]|  )[\s\0]*")


class TableStart:
    """The first rows of a table, as far as they tell what header it needs."""

    def __init__(self, table: PageTable) -> None:
        self._page: Page = table.page
        self._markup: Markup = table.markup
        self._rows = Ints(_ROWS_READ)  # those with several texts
        self._width = 0
        for number in range(min(table.rows().size, _ROWS_READ)):
            row = table.rows().at(number)
            self._width = max(self._width, _width_of(self._markup, row))
            if self._markup.texts_in(row) > 1:
                self._rows.append(row)

    def has_header(self) -> bool:
        """Whether the first row is marked as one, or differs from both rows below it."""
        markup, rows = self._markup, self._rows
        if rows.size < 2:
            return True
        top, second, third = rows.at(0), rows.at(1), rows.at(min(rows.size - 1, 2))
        if markup.section[top] == Tag.THEAD:
            return True
        if _is_marked(markup, top) and not _is_marked(markup, third):
            return True
        if (
            not _numbers_in(markup, top)
            and _numbers_in(markup, second)
            and _numbers_in(markup, third)
        ):
            return True
        return third != second and self._colours(top) != self._colours(second) == self._colours(
            third
        )

    def fitted(self, row: int) -> int:
        """The row with a cell over each column, if it has as many texts as columns; else -1."""
        markup, places = self._markup, self._places()
        filled = filled_cells(markup, row)
        if markup.cells_in(row) == self._width and len(filled) >= max(len(places) - 1, 2):
            return rebuilt_row(markup, row, _cells_of(markup, row), 1)
        if len(filled) == len(places) > 1:
            by_place = dict(zip(places, filled, strict=True))
            return rebuilt_row(markup, row, [by_place.get(n, 0) for n in range(self._width)], 1)
        return -1

    def header_in(self, rows: list[int]) -> list[int]:
        """Those of the last rows that make a header, fitted to the columns."""
        for count in (3, 2):
            tiers = rows[-count:]
            if len(tiers) == count and self._are_tiers(tiers):
                return [
                    rebuilt_row(self._markup, row, _cells_of(self._markup, row)) for row in tiers
                ]
        return self._as_header(rows[-1])

    def spaced_header(self, row: int, holder: PageTable | None, titled: bool) -> list[int]:
        """A header whose labels stand in one cell. The markup of `holder` shows its gaps."""
        markup = self._markup
        cell = filled_cells(markup, row)[0]
        words, wanted = markup.text_of(cell).split(), len(self._places())
        if not 2 <= wanted <= len(words) <= 4 * wanted or markup.links_in(cell):
            return []
        html = "" if holder is None else self._page.dom.html(holder.node).decode()
        labels = _between_wide_gaps(words, html)
        if len(labels) != wanted:
            # With single spaces it could be a title, unless there is one already.
            cases = {word[0].islower() for word in words}
            if len(words) != wanted or len(cases) > 1 or wanted < (3 if titled else 4):
                return []
            labels = words
        return self._as_header(rebuilt_row(markup, row, [cell] * wanted, 1, labels))

    def could_span(self, row: int) -> bool:
        """Whether a row is a title or a note: one short text."""
        markup, filled = self._markup, filled_cells(self._markup, row)
        if len(filled) != 1 or markup.written[filled[0]] > _LONGEST_TITLE:
            return False
        return markup.links_in(filled[0]) <= 1 and is_plain(markup, row)

    def across(self, row: int) -> int:
        return rebuilt_row(self._markup, row, filled_cells(self._markup, row), self._width)

    def _places(self) -> list[int]:
        """The columns with text. Those that only make room have no header."""
        markup = self._markup
        plain = [row for row in self._rows.to_list() if markup.cells_in(row) == self._width]
        return sorted(
            {cell - markup.first_cell[row] for row in plain for cell in filled_cells(markup, row)}
        )

    def _as_header(self, row: int) -> list[int]:
        fitted = self.fitted(row)
        return [fitted] if fitted >= 0 and self._reads_as_header(fitted) else []

    def _are_tiers(self, rows: list[int]) -> bool:
        markup = self._markup
        if markup.texts_in(rows[0]) < 2:
            return False
        if not markup.cells_in(rows[0]) < _width_of(markup, rows[0]) == self._width:
            return False
        return False not in [
            _width_of(markup, row) <= self._width
            and _is_marked(markup, row)
            and self._reads_as_header(row)
            for row in rows
        ]

    def _reads_as_header(self, row: int) -> bool:
        markup, labels = self._markup, filled_cells(self._markup, row)
        texts = texts_of(markup, row)
        if not is_plain(markup, row) or max(map(len, texts), default=0) > _LONGEST_LABEL:
            return False
        if not [cell for cell in labels if markup.tag_of(cell) != Tag.TH]:
            return True
        values = {text for below in self._rows.to_list() for text in texts_of(markup, below)}
        if [text for text in texts if text.endswith(":") or text in values]:
            return False
        if 0 not in [markup.links_in(cell) for cell in labels] or len("".join(texts[:-1])) < 2:
            return False
        if _is_marked(markup, row):
            return not _is_marked(markup, self._rows.at(0))
        has_numbers = _numbers_in(markup, self._rows.at(0)) > 0
        return not _numbers_in(markup, row) and (len(labels) > 2 or has_numbers)

    def _colours(self, row: int) -> list[str | None]:
        markup = self._markup
        nodes = [markup.row_node[row], markup.node[markup.end_cell[row] - 1]]
        return [self._page.attributes(node).text(Attribute.BGCOLOR) for node in nodes]


def filled_cells(markup: Markup, row: int) -> list[int]:
    return [cell for cell in _cells_of(markup, row) if markup.written[cell]]


def texts_of(markup: Markup, row: int) -> list[str]:
    return [markup.text_of(cell) for cell in filled_cells(markup, row)]


def is_plain(markup: Markup, row: int) -> bool:
    """Whether it holds no field of a form, and no table."""
    for at in range(markup.row_first_tag[row], markup.row_end_tag[row]):
        if markup.tags.at(at) == Tag.TABLE or ROLES[markup.tags.at(at)] & Role.FIELD:
            return False
    return True


def _cells_of(markup: Markup, row: int) -> list[int]:
    return list(range(markup.first_cell[row], markup.end_cell[row]))


def _width_of(markup: Markup, row: int) -> int:
    width = 0
    for cell in range(markup.first_cell[row], markup.end_cell[row]):
        width += colspan_of(markup, cell)
    return width


def _is_marked(markup: Markup, row: int) -> bool:
    for cell in range(markup.first_cell[row], markup.end_cell[row]):
        if markup.written[cell] and not markup.stands_out(cell):
            return False
    return True


def _numbers_in(markup: Markup, row: int) -> int:
    numbers = 0
    for cell in range(markup.first_cell[row], markup.end_cell[row]):
        numbers += markup.written[cell] > 0 and is_numeric(text_content(markup, cell))
    return numbers


def _between_wide_gaps(words: list[str], html: str) -> list[str]:
    """The words, grouped by the tags, fixed spaces and runs of spaces between them."""
    text = unescape(_TAG.sub("\0", html))
    found = re.search(r"[\s\0]+".join(map(re.escape, words)), text)
    if not found:
        return []
    gaps = sorted({len(gap) for gap in _WIDE_GAP.findall(found[0])})
    # Where all spaces are fixed ones, a single one stands within a label.
    line = re.sub(r"(?<=\S)\xa0(?=\S)", " ", found[0]) if len(gaps) > 1 else found[0]
    return [" ".join(label.split()) for label in _WIDE_GAP.split(line)]
