"""Tell apart the rows that are neither header nor data: titles, section headings and notes."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Self

from tablejob.core.buffers import Buffer
from tablejob.structure.columns import path_of
from tablejob.text.scanner import Scanner
from tablejob.text.traits import Character
from tablejob.text.wording import is_note

_LONGEST_HEADING = 200
_RULING = " -–—─_=.·~"  # a row of nothing else is as good as a blank one
_START = 32  # the characters by which a note is told


class Outline(NamedTuple):
    """Texts by their row. A title that also heads the first of several sections is in both."""

    titles: dict[int, str]
    sections: dict[int, str]
    notes: dict[int, str]

    @classmethod
    def of(cls, texts_of: Callable[[int], Sequence[str]], roles: Sequence[str]) -> Self:
        outline = cls({}, {}, {})
        if "N" in roles:
            _fill(outline, texts_of, roles)
        return outline


def reads_as_note(text: str) -> bool:
    """The classifier's `Trait.NOTE`, at a small part of its cost."""
    start, scanner = Buffer(4 * _START), Scanner()
    start.write(text[:_START].encode("utf-8", "replace"))
    scanner.load(start, 0, start.size)
    return scanner.any_bits & Character.LETTER != 0 and is_note(scanner)


def _fill(outline: Outline, texts_of: Callable[[int], Sequence[str]], roles: Sequence[str]) -> None:
    first, end = _next_content(roles, 0), len(roles)
    while first < end and roles[end - 1] == "N":
        end -= 1
    for row in range(len(roles)):
        if roles[row] == "N" and (text := " ".join(path_of(texts_of(row)))).strip(_RULING):
            if row >= end or reads_as_note(text):
                outline.notes[row] = text
            elif row < first:
                outline.titles[row] = text
            else:
                is_heading = len(text) <= _LONGEST_HEADING
                (outline.sections if is_heading else outline.notes)[row] = text
    if not outline.titles or not outline.sections:
        return
    if roles[first] == roles[_next_content(roles, min(outline.sections))]:
        last_title = max(outline.titles)
        outline.sections[last_title] = outline.titles[last_title]


def _next_content(roles: Sequence[str], row: int) -> int:
    while row < len(roles) and roles[row] == "N":
        row += 1
    return row
