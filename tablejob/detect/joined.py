"""A table put together from a body and the rows that stand outside it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape

from tablejob.core.markup import SourceCell, SourceRow, TableMarkup

_START_TAG = re.compile(r'<table(?:"[^"]*"|[^>"])*>')


@dataclass(frozen=True)
class JoinedTable:
    """It takes its body's place among the tables of the page."""

    body: TableMarkup
    above: Sequence[SourceRow]
    below: Sequence[SourceRow]
    caption: str
    text_before: str
    text_after: str
    is_leaf = False

    @property
    def rows(self) -> list[SourceRow]:
        # Groups of their own, so that no span reaches into the body or out of it.
        above = [row._replace(section="tbody", group=-1) for row in self.above]
        below = [row._replace(section="tbody", group=-2) for row in self.below]
        return [*above, *self.body.rows, *below]

    @property
    def html(self) -> str:
        """The body's markup, with the other rows written anew."""
        body = self.body.html.removesuffix("</table>")
        start = _START_TAG.match(body)
        cut = start.end() if start else 0
        caption = f"<caption>{escape(self.caption)}</caption>" * (self.caption != self.body.caption)
        return f"{body[:cut]}{caption}{_group(self.above)}{body[cut:]}{_group(self.below)}</table>"

    @property
    def index(self) -> int:
        return self.body.index

    @property
    def identity(self) -> int:
        return self.body.identity

    @property
    def parent(self) -> int | None:
        return self.body.parent

    @property
    def children(self) -> Sequence[int]:
        return self.body.children

    @property
    def ancestors(self) -> Sequence[str]:
        return self.body.ancestors

    @property
    def attributes(self) -> Mapping[str, str]:
        return self.body.attributes

    @property
    def heading(self) -> str:
        return self.body.heading


def _group(rows: Sequence[SourceRow]) -> str:
    lines = [f"<tr{_written(row.attributes)}>{''.join(map(_cell, row.cells))}</tr>" for row in rows]
    return f"<tbody>{''.join(lines)}</tbody>" if rows else ""


def _cell(cell: SourceCell) -> str:
    content = escape(cell.text) or (cell.alt and f'<img alt="{escape(cell.alt)}">')
    if cell.bold:
        content = f"<b>{content}</b>"
    if cell.links:
        first, *others = (f'<a href="{escape(link)}">' for link in cell.links)
        content = f"{first}{content}</a>" + "".join(f"{other}</a>" for other in others)
    return f"<{cell.tags[0]}{_written(cell.attributes)}>{content}</{cell.tags[0]}>"


def _written(attributes: Mapping[str, str]) -> str:
    return "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
