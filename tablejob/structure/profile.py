"""A grid taken apart for judging: for each row its texts, styles, looks and traits, as tuples."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import reduce
from itertools import compress
from operator import or_
from typing import NamedTuple, Self

from tablejob.core.cell import Cell, Style
from tablejob.structure.traits import Trait, traits_of
from tablejob.table import Span

# The first columns tell what a row is as well as all of them do.
_MOST_COLUMNS = 64
_PICTURE = "▣"


class Profile(NamedTuple):
    """Blank rows and columns are left out; `rows` and `columns` number those that are here."""

    n_rows: int
    rows: list[int]
    columns: list[int]
    texts: list[tuple[str, ...]]
    styles: list[tuple[int, ...]]
    looks: list[tuple[str, ...]]
    traits: list[tuple[int, ...]]

    @classmethod
    def of(cls, slots: Sequence[Sequence[Cell]], spans: Sequence[Span]) -> Self:
        parts = [tuple(zip(*row, strict=True)) for row in slots if row]
        rows = [number for number, part in enumerate(parts) if any(part[0])]
        texts, styles, looks = ([parts[row][field] for row in rows] for field in range(3))
        texts = [
            _with_pictures(row, styles[y]) if "" in row else row for y, row in enumerate(texts)
        ]
        filled = list(map(any, zip(*texts, strict=True)))
        columns = list(compress(range(len(filled)), filled))[:_MOST_COLUMNS]
        if len(columns) < len(filled):
            filled = filled[: columns[-1] + 1]
            texts, styles, looks = (
                [tuple(compress(row, filled)) for row in part] for part in (texts, styles, looks)
            )
        traits = [tuple(map(traits_of, row)) for row in texts]
        if spans:
            _mark_spans(traits, spans, rows, columns)
        return cls(len(slots), rows, columns, texts, styles, looks, traits)


def _with_pictures(texts: tuple[str, ...], styles: tuple[int, ...]) -> tuple[str, ...]:
    """After a row's first text, a picture such as a tick is a value, though it has no text."""
    if not reduce(or_, styles) & Style.IMAGE:
        return texts
    first = next(col for col, text in enumerate(texts) if text)
    return tuple(
        text or (_PICTURE if col > first and styles[col] & Style.IMAGE else "")
        for col, text in enumerate(texts)
    )


def _mark_spans(
    traits: list[tuple[int, ...]], spans: Sequence[Span], rows: list[int], columns: list[int]
) -> None:
    marked: dict[int, list[int]] = {}
    for row, col, height, width in spans:
        down = range(bisect_left(rows, row), bisect_left(rows, row + height))
        across = range(bisect_left(columns, col), bisect_left(columns, col + width))
        wide = Trait.WIDE if len(across) > 1 else 0
        for y in down if across else ():
            line = marked.get(y) or marked.setdefault(y, list(traits[y]))
            bits = wide | (Trait.FROM_ABOVE if y > down[0] else 0)
            bits |= Trait.TALL if y < down[-1] else 0
            line[across[0]] |= bits
            for x in across[1:]:
                line[x] |= bits | Trait.FROM_LEFT
    for y, line in marked.items():
        traits[y] = tuple(line)
