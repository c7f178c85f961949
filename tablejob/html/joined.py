"""Rows that are put together from the cells of others, and the markup of a table that has some."""

import re
from html import escape

from tablejob.core.style import Style
from tablejob.html.elements import Tag
from tablejob.html.markup import Markup
from tablejob.html.page import Page, PageTable

_START_TAG = re.compile(r'<table(?:"[^"]*"|[^>"])*>')
_ABOVE, _BELOW = -1, -2  # groups of their own, so that no span reaches into the body or out of it


def rebuilt_row(
    markup: Markup, row: int, cells: list[int], colspan: int = 0, texts: list[str] | None = None
) -> int:
    """A row like `row` with copies of these cells, which may be given one span and other texts."""
    first = markup.cells.count
    for number, cell in enumerate(cells):
        copy = _copied(markup, cell, None if texts is None else texts[number])
        markup.colspan[copy] = colspan or markup.colspan[cell]
        markup.rowspan[copy] = 1 if colspan else markup.rowspan[cell]
        if colspan:
            markup.cells.style[copy] &= ~Style.HAS_ROWSPAN
    new = markup.add_row(markup.row_node[row], first, Tag.TBODY, _ABOVE)
    markup.row_first_tag[new] = markup.row_first_tag[row]
    markup.row_end_tag[new] = markup.row_end_tag[row]
    markup.row_signature[new] = markup.row_signature[row]
    return new


def move_below(markup: Markup, row: int) -> None:
    markup.group[row] = _BELOW


def html_of(table: PageTable) -> bytes:
    """A table's own markup. The rows that were joined to it are written anew."""
    page = table.page
    own = page.dom.html(table.node)
    if table.above is None or table.below is None:
        return own
    body = own.decode().removesuffix("</table>")
    start = _START_TAG.match(body)
    cut = start.end() if start else 0
    is_borrowed = table.caption() != page.row_reader.caption_of(table.node)
    caption = f"<caption>{escape(table.caption())}</caption>" * is_borrowed
    above, below = _group(page, table.above), _group(page, table.below)
    return f"{body[:cut]}{caption}{above}{body[cut:]}{below}</table>".encode()


def _copied(markup: Markup, cell: int, text: str | None) -> int:
    cells = markup.cells
    style = cells.style[cell] & ~(Style.IN_HEAD | Style.IN_FOOT)
    start, shown = cells.text.size, cells.lines_of(cell) if text is None else text
    cells.text.write(shown.encode())
    copy = markup.add_cell(start, len(shown), style, cells.look[cell])
    markup.node[copy], markup.signature[copy] = markup.node[cell], markup.signature[cell]
    markup.first_tag[copy], markup.end_tag[copy] = markup.first_tag[cell], markup.end_tag[cell]
    markup.first_href[copy], markup.end_href[copy] = markup.first_href[cell], markup.end_href[cell]
    markup.linked[copy], markup.scripts[copy] = markup.linked[cell], markup.scripts[cell]
    markup.written[copy] = markup.written[cell] if text is None else len(text)
    markup.bold[copy] = min(markup.bold[cell], markup.written[copy])
    for references in (cells.ids, cells.headers):
        if cell in references:
            references[copy] = references[cell]
    return copy


def _group(page: Page, rows: list[int]) -> str:
    markup, lines = page.markup, []
    for row in rows:
        cells = [_cell(page, cell) for cell in range(markup.first_cell[row], markup.end_cell[row])]
        written = _written(page.attributes(markup.row_node[row]).to_dict())
        lines.append(f"<tr{written}>{''.join(cells)}</tr>")
    return f"<tbody>{''.join(lines)}</tbody>" if rows else ""


def _cell(page: Page, cell: int) -> str:
    markup = page.markup
    if not markup.node[cell]:
        return "<td></td>"
    shown = escape(markup.cells.text_of(cell))
    content = shown if markup.written[cell] or not shown else f'<img alt="{shown}">'
    if markup.bold[cell]:
        content = f"<b>{content}</b>"
    hrefs = range(markup.first_href[cell], markup.end_href[cell])
    if links := [f'<a href="{escape(markup.hrefs.text(href))}">' for href in hrefs]:
        content = f"{links[0]}{content}</a>" + "".join([f"{link}</a>" for link in links[1:]])
    attributes = page.attributes(markup.node[cell]).to_dict()
    kept = {name: value for name, value in attributes.items() if not name.endswith("span")}
    for name, span in (("rowspan", markup.rowspan[cell]), ("colspan", markup.colspan[cell])):
        if span != 1:
            kept[name] = str(span)
    tag = markup.tag_names[markup.tag_of(cell)]
    return f"<{tag}{_written(kept)}>{content}</{tag}>"


def _written(attributes: dict[str, str]) -> str:
    return "".join([f' {name}="{escape(value)}"' for name, value in attributes.items()])
