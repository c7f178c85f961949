"""Tell apart the rows that are neither header nor data: titles, section headings and notes."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Self

from tablejob.structure.columns import path_of
from tablejob.text.classifier import text_classifier
from tablejob.text.traits import Trait

_LONGEST_HEADING = 200


class Outline(NamedTuple):
    """Texts by their row. A title that also heads the first of several sections is in both."""

    titles: dict[int, str]
    sections: dict[int, str]
    notes: dict[int, str]

    @classmethod
    def of(cls, texts_of: Callable[[int], Sequence[str]], roles: Sequence[str]) -> Self:
        outline = cls({}, {}, {})
        if "N" not in roles:
            return outline
        traits_of = text_classifier().traits_of
        content = [row for row, role in enumerate(roles) if role != "N"] or [len(roles)]
        for row, role in enumerate(roles):
            if role == "N" and (text := " ".join(path_of(texts_of(row)))):
                if row > content[-1] or traits_of(text) & Trait.NOTE:
                    outline.notes[row] = text
                elif row < content[0]:
                    outline.titles[row] = text
                else:
                    is_heading = len(text) <= _LONGEST_HEADING
                    (outline.sections if is_heading else outline.notes)[row] = text
        if outline.titles and outline.sections:
            first = min(outline.sections)
            if roles[content[0]] == next(role for role in roles[first:] if role != "N"):
                last_title = max(outline.titles)
                outline.sections[last_title] = outline.titles[last_title]
        return outline
