"""Measure each row of a sheet. Its columns are measured as the rows of the transposed planes."""

from functools import cache
from typing import NamedTuple

import numpy as np

from tablejob.core.style import Style, bit_names
from tablejob.sheets.mark_bits import SORTS, STYLES, Mark
from tablejob.sheets.planes import Array, Planes

BITS = {
    name: 1 << place
    for place, name in enumerate([*bit_names(Style, STYLES), *bit_names(Mark, ~STYLES)])
}
# What is asked of lines that are further away.
BRIEF = [
    *("present", "cells", "variety", "gap", "first", "text", "number", "year", "bold", "filled"),
    *("length", "same sort", "label over number", "odd number", "seen", "repeats head"),
]

_POSITIONS = [bit.bit_length() - 1 for bit in BITS.values()]
_WORDS = Mark.TEXT | Mark.CODE
_EMPHASIS = Style.BOLD | Style.FILLED | Style.UNDERLINED
_CHUNK_SLOTS = 1 << 20


class FeatureMatrix(NamedTuple):
    """A matrix with a name for each column."""

    names: list[str]
    values: Array

    @classmethod
    def of(cls, columns: dict[str, Array]) -> "FeatureMatrix":
        return cls(list(columns), np.array(list(columns.values()), np.float32).T)

    @classmethod
    def joined(cls, parts: dict[str, "FeatureMatrix"]) -> "FeatureMatrix":
        names = _joined_names(tuple((place, *part.names) for place, part in parts.items()))
        return cls(names, np.concatenate([part.values for part in parts.values()], axis=1))

    def column(self, name: str) -> Array:
        return self.values[:, self.names.index(name)]

    def only(self, names: list[str]) -> "FeatureMatrix":
        return FeatureMatrix(names, self.values[:, list(map(self.names.index, names))])

    def at(self, rows: Array) -> "FeatureMatrix":
        """These rows, with -1 for those that do not exist."""
        exists = (rows >= 0) & (rows < len(self.values))
        values = self.values[rows * exists]
        values[~exists] = -1
        return FeatureMatrix(self.names, values)


@cache
def _joined_names(parts: tuple[tuple[str, ...], ...]) -> list[str]:
    return [f"{place} {name}" for place, *names in parts for name in names]


def bits_of(marks: Array) -> Array:
    """The marks with one more axis, that of `BITS`."""
    packed = np.ascontiguousarray(marks, "<i4")[..., None].view(np.uint8)
    return np.unpackbits(packed, axis=-1, bitorder="little")[..., _POSITIONS]


def shifted(plane: Array, by: int) -> Array:
    """What stands `by` rows further down, or 0."""
    moved = np.zeros(plane.shape, plane.dtype)
    if by > 0:
        moved[:-by] = plane[by:]
    else:
        moved[-by:] = plane[:by]
    return moved


def measure_lines(planes: Planes) -> FeatureMatrix:
    present = planes.marks != 0
    count = present.sum(axis=1)
    step = _CHUNK_SLOTS // present.shape[1] + 1
    chunks = (planes.marks[start : start + step] for start in range(0, len(count), step))
    shares = np.concatenate([bits_of(chunk).sum(axis=1, dtype=np.int32) for chunk in chunks])
    per_slot = {**_against_previous(planes, present), **_against_columns(planes, present)}
    return FeatureMatrix.of(
        {
            **dict(zip(BITS, shares.T / count, strict=True)),
            **{name: (value * present).sum(axis=1) / count for name, value in per_slot.items()},
            **_extent(planes, present, count),
        }
    )


def _extent(planes: Planes, present: Array, count: Array) -> dict[str, Array]:
    rows, width = np.arange(len(count)), present.shape[1]
    first, last = present.argmax(axis=1), width - 1 - present[:, ::-1].argmax(axis=1)
    starts, opening = planes.cell_starts, planes.marks[rows, first]
    distinct = (np.diff(np.sort(planes.texts, axis=1), axis=1, prepend=0) != 0).sum(axis=1)
    lengths = np.log2(planes.lengths.max(axis=1))
    return {
        "present": count / width,
        "fullness": count / count.max(),
        "cells": starts.sum(axis=1),
        "distinct": distinct,
        "variety": distinct / count,
        "gap": planes.rows.gaps,
        "first": first,
        "first share": first / width,
        "last share": (last + 1) / width,
        "after last": width - 1 - last,
        "solid": count / (last - first + 1),
        "longest": lengths,
        "first length": np.log2(planes.lengths[rows, first]),
        "first sort": np.log2(opening & SORTS),
        "first emphasis": opening & _EMPHASIS != 0,
        "first look": _same_as_previous(planes.looks[rows, first]),
    }


def _same_as_previous(plane: Array) -> Array:
    same: Array = plane == shifted(plane, -1)
    return same


def _against_previous(planes: Planes, present: Array) -> dict[str, Array]:
    marks = planes.marks
    is_label = marks & (_WORDS | Mark.YEAR | Mark.DATE) != 0
    above = shifted(marks, -1)
    below = shifted(marks, 1) | shifted(marks, 2) | shifted(marks, 3)
    return {
        "under cell": above != 0,
        "over cell": shifted(present, 1),
        "same sort": (marks ^ above) & SORTS == 0,
        "same style": ((marks ^ above) & STYLES == 0) & (above != 0),
        "same look": _same_as_previous(planes.looks),
        "same text": _same_as_previous(planes.texts),
        "same length": _same_as_previous(planes.lengths),
        "label over number": is_label & (below & Mark.NUMBER != 0),
        "label under number": is_label & (above & Mark.NUMBER != 0),
        "new sort": marks & SORTS & ~(above | shifted(marks, -2) | shifted(marks, -3)) != 0,
        "passing sort": marks & SORTS & ~below != 0,
        "passing emphasis": marks & _EMPHASIS & ~shifted(marks, 2) != 0,
    }


def _against_columns(planes: Planes, present: Array) -> dict[str, Array]:
    """How each cell differs from the others of its column, and whether its text stood before."""
    count = present.sum(axis=0)

    def oddness(plane: Array) -> Array:
        odd: Array = np.abs(plane - (plane.sum(axis=0) / count).astype(np.float32))
        return odd

    lengths = np.log2(planes.lengths + 1, dtype=np.float32)
    earlier, earlier_anywhere, recurs, of_head = _repeats(planes)
    return {
        "length": lengths,
        "odd length": oddness(lengths),
        "odd number": oddness(planes.marks & Mark.NUMBER != 0),
        "odd words": oddness(planes.marks & Mark.TEXT != 0),
        "odd emphasis": oddness(planes.marks & _EMPHASIS != 0),
        "column use": (count / len(present)).astype(np.float32),
        "seen": earlier,
        "seen anywhere": earlier_anywhere,
        "recurs": recurs,
        "repeats head": of_head,
    }


def _repeats(planes: Planes) -> Array:
    """Whether each label stood higher in its column, stood higher at all, comes twice in its
    column, or repeats one of the planes' first full rows."""
    found = np.zeros((4, *planes.marks.shape), bool)
    rows, columns = np.nonzero(
        (planes.marks & (_WORDS | Mark.YEAR | Mark.DATE) != 0) & planes.cell_starts
    )
    texts = planes.texts[rows, columns].astype(np.int64)
    keys = texts * planes.marks.shape[1] + columns
    _, first, which, times = np.unique(keys, True, True, True)
    _, first_anywhere, which_anywhere = np.unique(texts, True, True)
    first_row = rows[first][which]
    head = (planes.cell_starts.sum(axis=1) > 1).argmax()
    found[:, rows, columns] = (
        first_row < rows,
        rows[first_anywhere][which_anywhere] < rows,
        times[which] > 1,
        (first_row <= head) & (rows > head + 2),
    )
    return found
