"""What tells whether the line between two rows of a sheet runs through a table."""

from functools import cache
from itertools import product

import numpy as np

from tablejob.core.style import Style
from tablejob.sheets.lines import BRIEF, FeatureMatrix, measure_lines
from tablejob.sheets.mark_bits import SORTS, STYLES, Mark
from tablejob.sheets.planes import Array, Planes

_NEAR = 4
_CALM_ROWS = 8
_PROFILES = {"cells": Mark.PRESENT, "numbers": Mark.NUMBER, "emphasis": Style.BOLD | Style.FILLED}
_PROFILE_COLUMNS = 200


def doubtful_cuts(planes: Planes) -> Array:
    """The rows before which a cut is worth asking about.

    Not those between two rows of numbers that are alike, nor those deep in a calm run of rows.
    """
    upper, lower = planes.marks[:-1], planes.marks[1:]
    both = (upper != 0) & (lower != 0)
    changes, touch = (upper ^ lower) * both, planes.rows.gaps[1:] == 0
    numbers = (upper & lower & Mark.NUMBER != 0).sum(axis=1)
    alike = (numbers >= 2) & (8 * (changes & (SORTS | STYLES) != 0).sum(axis=1) <= numbers)
    shared = both.sum(axis=1)
    calm = (shared >= 2) & (2 * (changes & (Mark.NUMBER | STYLES) != 0).sum(axis=1) < shared)
    reach = 2 * _CALM_ROWS + 1
    stirs = np.cumsum(np.concatenate([[1] * (_CALM_ROWS + 1), ~(calm & touch), [1] * _CALM_ROWS]))
    return np.flatnonzero(~(alike & touch) & (stirs[reach:] > stirs[:-reach])) + 1


def cut_features(planes: Planes, cuts: Array) -> FeatureMatrix:
    """The features of a cut before each of the rows `cuts`.

    A block is a run of rows without an empty one, and a full row has more than one cell.
    """
    lines = measure_lines(planes)
    brief, height = lines.only(BRIEF), len(lines.values)
    full = np.flatnonzero(lines.column("cells") > 1)
    padded = np.concatenate([[-1], full, [height, height]])
    previous, following, second = padded[full.searchsorted(cuts) + np.arange(3)[:, None]]
    edges = np.concatenate([[0], np.flatnonzero(lines.column("gap")), [height]])
    block = edges[edges.searchsorted(cuts) - 1], edges[edges.searchsorted(cuts, "right")]
    reaches = {
        "near": (np.maximum(cuts - _NEAR, 0), np.minimum(cuts + _NEAR, height)),
        "block": block,
        "all": (np.zeros_like(cuts), np.full_like(cuts, height)),
    }
    starts, stops = np.array(list(reaches.values())).transpose(1, 0, 2)
    before, after = _means(brief.values, starts[1:], cuts, stops[1:])
    return FeatureMatrix.joined(
        {
            "cut": _place(planes, cuts, full, edges),
            "reach": _reach(planes, cuts, (previous, following), block),
            "before": lines.at(cuts - 1),
            "after": lines.at(cuts),
            "second before": brief.at(cuts - 2),
            "second after": brief.at(cuts + 1),
            "full before": brief.at(previous),
            "full after": lines.at(following),
            "second full after": brief.at(second),
            "block before": FeatureMatrix(BRIEF, before[0]),
            "block after": FeatureMatrix(BRIEF, after[0]),
            "all before": FeatureMatrix(BRIEF, before[1]),
            "all after": FeatureMatrix(BRIEF, after[1]),
            "profile": _profiles(planes, list(reaches), starts, cuts, stops),
        }
    )


def _place(planes: Planes, cuts: Array, full: Array, edges: Array) -> FeatureMatrix:
    gaps, breaks, full_before = planes.rows.gaps, edges[1:-1], full.searchsorted(cuts)
    usual = np.sort(gaps[breaks])[len(breaks) // 2] if len(breaks) else 0
    place = {
        "lines before": cuts,
        "lines after": len(gaps) - cuts,
        "full before": full_before,
        "full after": len(full) - full_before,
        "breaks before": breaks.searchsorted(cuts),
        "breaks after": len(breaks) - breaks.searchsorted(cuts, "right"),
        "gap to usual": gaps[cuts] - usual,
        "gap to widest": gaps[cuts] - gaps.max(),
        "width": np.full(len(cuts), planes.marks.shape[1]),
        "breaks across": np.full(len(cuts), np.count_nonzero(planes.columns.gaps)),
    }
    return FeatureMatrix.of(place)


def _reach(
    planes: Planes, cuts: Array, full: tuple[Array, Array], block: tuple[Array, Array]
) -> FeatureMatrix:
    gaps = planes.rows.gaps
    empty = np.concatenate([[0], np.cumsum(gaps), [gaps.sum()]])
    reach = {
        "back to full": cuts - full[0],
        "on to full": full[1] - cuts,
        "empty between full": empty[full[1] + 1] - empty[full[0] + 1],
        "block before": cuts - block[0],
        "block after": block[1] - cuts,
    }
    return FeatureMatrix.of(reach)


def _means(values: Array, starts: Array, cuts: Array, stops: Array) -> tuple[Array, Array]:
    """Of the rows from each start to its cut, and from the cut to each stop."""
    sums = np.zeros((len(values) + 1, values.shape[1]), np.float32)
    np.cumsum(values, axis=0, out=sums[1:])
    middle = sums[cuts]
    counts = ((cuts - starts).astype(np.float32), (stops - cuts).astype(np.float32))
    return (middle - sums[starts]) / counts[0][..., None], (sums[stops] - middle) / counts[1][
        ..., None
    ]


def _profiles(
    planes: Planes, reaches: list[str], starts: Array, cuts: Array, stops: Array
) -> FeatureMatrix:
    """Whether the two sides use the same columns, and have their numbers in the same ones.

    The last profile is of the columns that a side fills more than once, so that a title or a note
    does not hide that two tables side by side differ in their rows.
    """
    marks = planes.marks[:, :_PROFILE_COLUMNS]
    masks = [marks & mark != 0 for mark in _PROFILES.values()]
    masks.append(planes.cell_starts[:, :_PROFILE_COLUMNS])
    shape = (len(reaches), len(cuts), len(masks), marks.shape[1])
    above, below = (m.reshape(shape) for m in _means(np.hstack(masks), starts, cuts, stops))
    above[:, :, -1] = above[:, :, -1] * (cuts - starts)[..., None] > 1.5
    below[:, :, -1] = below[:, :, -1] * (stops - cuts)[..., None] > 1.5
    compared = _compared(above, below)
    names = _profile_names(tuple(reaches), tuple(compared))
    values = np.stack(list(compared.values()), axis=-1, dtype=np.float32)
    return FeatureMatrix(names, values.transpose(1, 0, 2, 3).reshape(len(cuts), -1))


@cache
def _profile_names(reaches: tuple[str, ...], measures: tuple[str, ...]) -> list[str]:
    return list(map(" ".join, product(reaches, [*_PROFILES, "ruled"], measures)))


def _compared(above: Array, below: Array) -> dict[str, Array]:
    upper, lower = above > 0, below > 0
    shared, least = (upper & lower).sum(axis=-1), np.minimum(above, below).sum(axis=-1)
    return {
        "likeness": least / (np.maximum(above, below).sum(axis=-1) + 1e-6),
        "kept": shared / np.maximum(upper.sum(axis=-1), 1),
        "inherited": shared / np.maximum(lower.sum(axis=-1), 1),
        "start shift": lower.argmax(axis=-1) - upper.argmax(axis=-1),
        "end shift": upper[..., ::-1].argmax(axis=-1) - lower[..., ::-1].argmax(axis=-1),
    }
