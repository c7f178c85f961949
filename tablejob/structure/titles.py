"""A table's title and notes, from its own rows and from the text around it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tablejob.core.grid import Grid
from tablejob.core.style import Style
from tablejob.structure.outline import Outline, reads_as_note
from tablejob.text.title_wording import is_hint, is_numbered_title

_LONGEST_TITLE = 200
_UNITS = re.compile(r"[(（\[].*[)）\]]$|(?:单位|単位|units?) ?[:：]", re.IGNORECASE)


class Context(NamedTuple):
    """What stands around a table: on a page its lines of text, on a sheet its title and notes."""

    caption: str | None = None
    heading: str | None = None  # the text above that introduces it, whatever its markup
    before: Sequence[str] = ()
    after: Sequence[str] = ()
    notes: Sequence[str] = ()
    language: str | None = None
    is_sheet: bool = False
    is_adjacent: bool = False  # whether `heading` stands directly above the table


def title_of(grid: Grid, outline: Outline, context: Context) -> str | None:
    """The caption; else the title rows; else the text that introduces the table."""
    if context.caption or not outline.titles:
        return context.caption or context.heading
    rows = [row for row, text in outline.titles.items() if _is_title_row(grid, row, text)]
    own = " ".join([outline.titles[row] for row in rows])
    if not context.is_adjacent or is_numbered_title(own):
        return own or context.heading
    heads_only_section = len(rows) == 1 and rows[0] in outline.sections
    if heads_only_section or is_numbered_title(context.heading or ""):
        return context.heading
    return own or context.heading


def notes_of(outline: Outline, grid: Grid, title: str | None, after: Sequence[str]) -> list[str]:
    """What the table's own rows remark, then the footnotes and sources just below it."""
    rows = dict(outline.notes)
    for row, text in outline.titles.items():
        if text not in (title or "") and row not in outline.sections:
            rows[row] = text
    notes = [
        rows[row] for row in sorted(rows) if reads_as_note(rows[row]) or not _is_control(grid, row)
    ]
    return notes + _notes_below(after)


def _is_title_row(grid: Grid, row: int, text: str) -> bool:
    """A text that stands over only the last columns speaks of those."""
    if len(text) > _LONGEST_TITLE or _UNITS.match(text) or is_hint(text):
        return False
    col, left = 0, (grid.n_cols + 2) // 3
    while col < left and not grid.cells.length[grid.at(row, col)]:
        col += 1
    return col < left


def _is_control(grid: Grid, row: int) -> bool:
    """Whether a row is only for clicking, such as "Show more"."""
    for col in range(grid.n_cols):
        cell = grid.at(row, col)
        if grid.cells.length[cell] and not grid.cells.style[cell] & (Style.LINK | Style.CONTROL):
            return False
    return True


def _notes_below(lines: Sequence[str]) -> list[str]:
    notes, label = [], ""
    for line in lines:
        if not (label or reads_as_note(line)):
            break
        if not label and line.endswith((":", "：")):  # "Source:" on a line of its own
            label = f"{line} "
        else:
            notes.append(label + line)
            label = ""
    return notes
