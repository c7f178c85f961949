"""The four rules of Liao, Liu and Sun (2009). The first that matches decides."""

from tablejob.html.elements import Tag, by_tag
from tablejob.html.markup import Markup
from tablejob.html.page import PageTable

# The paper gives no thresholds.
_MOST_EMBEDDED_A_CELL = 0.25
_FEWEST_CELLS = 6
_EMBEDDED = by_tag({1: "img frame iframe form"})


def broken_rule(table: PageTable) -> str | None:
    markup, rows = table.markup, table.rows()
    cells = heads = embedded = empty = 0
    for number in range(rows.size):
        for cell in range(markup.first_cell[rows.at(number)], markup.end_cell[rows.at(number)]):
            cells += 1
            heads += markup.tag_of(cell) == Tag.TH
            embedded += _embedded_in(markup, cell)
            empty += not markup.written[cell]
    if cells and (heads or table.caption()):
        return None
    if embedded > _MOST_EMBEDDED_A_CELL * cells:
        return "many-embedded-elements"
    if cells < _FEWEST_CELLS:
        return "too-few-cells"
    if 2 * empty >= cells:
        return "mostly-empty"
    return None


def _embedded_in(markup: Markup, cell: int) -> int:
    embedded = markup.scripts[cell]
    for at in range(markup.first_tag[cell], markup.end_tag[cell]):
        embedded += _EMBEDDED[markup.tags.at(at)]
    return embedded
