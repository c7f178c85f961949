"""A table's title and notes, from its own rows and from the text around it."""

import re
from collections.abc import Iterator, Sequence

from tablejob.cell import Cell, Style
from tablejob.structure.outline import Outline
from tablejob.structure.traits import NUMERIC, Trait, is_note, traits_of
from tablejob.table import Table

_LONGEST_TITLE = 200
_LONGEST_LINE = 110
_UNITS = re.compile(r"[(（\[].*[)）\]]$|(?:单位|単位|units?) ?[:：]", re.IGNORECASE)
_NUMBERED = re.compile(r"(?:tab(?:le|elle|la|ela|leau|\.)|exhibit|таблица|表) ?[\dIVX]", re.I)


def title_of(table: Table, outline: Outline, lines_before: Sequence[str]) -> str | None:
    """The caption; else the title rows; else the line or heading that introduces the table."""
    own = " ".join(text for text in outline.titles.values() if _is_title_row(text))
    return table.caption or own or _introduction(lines_before, table.heading)


def notes_of(
    outline: Outline, slots: Sequence[Sequence[Cell]], title: str | None, after: Sequence[str]
) -> list[str]:
    """What the table's own rows remark, then the footnotes and sources just below it."""
    unused = {
        row: text
        for row, text in outline.titles.items()
        if text not in (title or "") and row not in outline.sections
    }
    rows = sorted({**unused, **outline.notes}.items())
    notes = [text for row, text in rows if is_note(text) or not _is_control(slots[row])]
    return [*notes, *_notes_below(after)]


def _is_title_row(text: str) -> bool:
    return len(text) <= _LONGEST_TITLE and not _UNITS.match(text)


def _introduction(lines: Sequence[str], heading: str | None) -> str | None:
    near = lines[-3:]
    for start, line in enumerate(near):
        if _NUMBERED.match(line) and all(len(rest) <= _LONGEST_LINE for rest in near[start + 1 :]):
            return " ".join(near[start:])
    if not near:
        return heading
    last = near[-1]
    if _UNITS.match(last) and len(near) > 1 and _is_title_line(near[-2]):
        return " ".join(near[-2:])
    if heading in near[:-1] and all(map(_is_title_line, near[near.index(heading) :])):
        return " ".join(near[near.index(heading) :])
    if last == heading or _is_title_line(last):
        return last
    return heading or (last if last.endswith((":", "：")) and len(last) <= _LONGEST_TITLE else None)


def _is_title_line(line: str) -> bool:
    """Not a paragraph, a note, or the last cell of the table before."""
    if len(line) > _LONGEST_LINE or traits_of(line) & (NUMERIC | Trait.MARK | Trait.NOTE):
        return False
    return not (line.endswith((".", "。")) and (line.count(" ") > 5 or line.endswith("。")))


def _is_control(row: Sequence[Cell]) -> bool:
    """Whether a row is only for clicking, such as "Show more"."""
    return all(cell.style & (Style.LINK | Style.CONTROL) for cell in row if cell.text)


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
