"""A table's title and notes, from its own rows and from the text around it."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from tablejob.core.grid import Grid
from tablejob.core.style import Style
from tablejob.structure.outline import Outline
from tablejob.text.classifier import text_classifier
from tablejob.text.traits import TEXTUAL, Trait

_LONGEST_TITLE = 200
_LONGEST_LINE = 110
_NEAR = 5  # lines
_BLOCK = 2  # lines that are one title, if no more short lines stand above them
_LEADING_IN = (":", "：", ".")
_UNITS = re.compile(r"[(（\[].*[)）\]]$|(?:单位|単位|units?) ?[:：]", re.IGNORECASE)
_NUMBERED = re.compile(r"(?:tab(?:le|elle|la|ela|leau|\.)|exhibit|таблица|表) ?[\dIVX]", re.I)


class Context(NamedTuple):
    """What stands around a table: on a page its lines of text, on a sheet its title and notes."""

    caption: str | None = None
    heading: str | None = None
    before: Sequence[str] = ()
    after: Sequence[str] = ()
    notes: Sequence[str] = ()
    language: str | None = None
    is_sheet: bool = False
    is_adjacent: bool = False  # whether `heading` stands directly above the table


def title_of(grid: Grid, outline: Outline, context: Context) -> str | None:
    """The caption; else the title rows; else the lines or the heading that introduce the table."""
    if context.caption:
        return context.caption
    lines = [line for line in context.before[-_NEAR:] if not traits_of(line) & Trait.MARK]
    rows = {row: text for row, text in outline.titles.items() if _is_title_row(grid, row, text)}
    if lines[-1:] == [context.heading] and rows.keys() <= outline.sections.keys():
        rows = {}  # the row heads only the first section
    own = " ".join(rows.values())
    if _NUMBERED.match(own):
        return own
    return _numbered(lines) or own or _introduction(lines, context.heading)


def notes_of(outline: Outline, grid: Grid, title: str | None, after: Sequence[str]) -> list[str]:
    """What the table's own rows remark, then the footnotes and sources just below it."""
    unused = {
        row: text
        for row, text in outline.titles.items()
        if text not in (title or "") and row not in outline.sections
    }
    rows = sorted({**unused, **outline.notes}.items())
    notes = [text for row, text in rows if is_note(text) or not _is_control(grid, row)]
    return [*notes, *_notes_below(after)]


def traits_of(text: str) -> int:
    return text_classifier().traits_of(text)


def is_note(text: str) -> bool:
    return bool(traits_of(text) & Trait.NOTE)


def _is_title_row(grid: Grid, row: int, text: str) -> bool:
    """A text that stands over only the last columns speaks of those."""
    starts_left = any(grid.row_texts(row)[: (grid.n_cols + 2) // 3])
    return starts_left and len(text) <= _LONGEST_TITLE and not _UNITS.match(text)


def _numbered(lines: Sequence[str]) -> str | None:
    """A caption that is not marked as one: "Table 2. Yields", on one line or on several."""
    for start in reversed(range(len(lines))):
        if _NUMBERED.match(lines[start]):
            return " ".join(lines[start:])
        if start < len(lines) - 2 or not _is_title_line(lines[start]):
            break
    return None


def _introduction(lines: Sequence[str], heading: str | None) -> str | None:
    run = list(takewhile(_is_title_line, reversed(lines)))[::-1]
    if heading in run[-3:]:
        # A subtitle belongs to its heading; a sentence that leads into the table does not.
        return heading if run[-1].endswith(_LEADING_IN) else " ".join(run[run.index(heading) :])
    if run:
        remarks = len(list(takewhile(_UNITS.match, reversed(run))))
        # A long run of short lines is a menu, or the cells of another table.
        return " ".join(run if len(run) <= _BLOCK else run[-remarks - 1 :])
    if heading or not lines or not traits_of(lines[-1]) & TEXTUAL:
        return heading
    above = " ".join(filter(_is_title_line, lines[-3:]))
    return above or (lines[-1] if len(lines[-1]) <= _LONGEST_TITLE else None)


def _is_title_line(line: str) -> bool:
    """Not a paragraph, a note, or the last cell of the table before."""
    if len(line) > _LONGEST_LINE or traits_of(line) & (Trait.NUMBER | Trait.NOTE):
        return False
    return not (line.endswith("。") or (line.endswith(".") and line.count(" ") > 5))


def _is_control(grid: Grid, row: int) -> bool:
    """Whether a row is only for clicking, such as "Show more"."""
    cells = [grid.at(row, col) for col in range(grid.n_cols)]
    styles = [grid.cells.style[cell] for cell in cells if grid.cells.length[cell]]
    return all(style & (Style.LINK | Style.CONTROL) for style in styles)


def _notes_below(lines: Sequence[str]) -> Iterator[str]:
    label = ""
    for line in lines:
        if not (label or is_note(line)):
            return
        if not label and line.endswith((":", "：")):  # "Source:" on a line of its own
            label = f"{line} "
        else:
            yield label + line
            label = ""
