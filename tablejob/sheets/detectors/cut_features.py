"""What tells whether the line between two rows of a grid runs through a table."""

import numpy as np

from tablejob.sheets.grid import Array, Grid
from tablejob.sheets.lines import BRIEF, Features, measure_lines
from tablejob.sheets.marks import SORTS, Mark

_NEAR = 4


def doubtful_cuts(grid: Grid) -> Array:
    """The rows before which a cut is worth asking about: not those amid full rows of one kind."""
    marks = grid.marks
    both = (marks[1:] != 0) & (marks[:-1] != 0)
    differs = ((marks[1:] ^ marks[:-1]) & (SORTS | Mark.PRESENT - 1) != 0) & both
    numbers = (marks[1:] & marks[:-1] & Mark.NUMBER != 0).sum(axis=1)
    alike = (numbers >= 2) & (8 * differs.sum(axis=1) <= numbers) & (grid.rows.gaps[1:] == 0)
    return np.flatnonzero(~alike) + 1


def cut_features(grid: Grid, cuts: Array) -> Features:
    """The features of a cut before each of the rows `cuts`."""
    lines = measure_lines(grid)
    brief, height = lines.only(BRIEF), len(lines.values)
    gaps, is_full = lines.column("gap"), lines.column("cells") > 1
    full, breaks = np.flatnonzero(is_full), np.flatnonzero(gaps)
    full_before = full.searchsorted(cuts)
    padded = np.concatenate([[-1], full, [height, height]])
    previous, following, second = (padded[full_before + step] for step in (0, 1, 2))
    edges = np.concatenate([[0], breaks, [height]])
    block_start = edges[edges.searchsorted(cuts) - 1]
    block_end = edges[edges.searchsorted(cuts, "right")]
    sums = _running(brief.values)
    blanks = np.concatenate([[0], np.cumsum(gaps), [gaps.sum()]])

    def mean(start: Array, stop: Array) -> Features:
        return Features(BRIEF, _mean(sums, start, stop))

    place = {
        "lines before": cuts,
        "lines after": height - cuts,
        "full before": full_before,
        "full after": len(full) - full_before,
        "back to full": cuts - previous,
        "on to full": following - cuts,
        "blanks between full": blanks[following + 1] - blanks[previous + 1],
        "block before": cuts - block_start,
        "block after": block_end - cuts,
        "breaks before": breaks.searchsorted(cuts),
        "breaks after": len(breaks) - breaks.searchsorted(cuts, "right"),
        "gap to usual": gaps[cuts] - (np.median(gaps[breaks]) if len(breaks) else 0),
        "gap to widest": gaps[cuts] - gaps.max(),
        "width": np.full(len(cuts), grid.marks.shape[1]),
        "breaks across": np.full(len(cuts), np.count_nonzero(grid.columns.gaps)),
    }
    top, end = np.zeros_like(cuts), np.full_like(cuts, height)
    near = np.maximum(cuts - _NEAR, 0), np.minimum(cuts + _NEAR, height)
    reaches = {"near": near, "block": (block_start, block_end), "all": (top, end)}
    return Features.joined(
        {
            "cut": Features.of(place),
            "before": lines.at(cuts - 1),
            "after": lines.at(cuts),
            "second before": brief.at(cuts - 2),
            "second after": brief.at(cuts + 1),
            "full before": brief.at(previous),
            "full after": lines.at(following),
            "second full after": brief.at(second),
            "block before": mean(block_start, cuts),
            "block after": mean(cuts, block_end),
            "all before": mean(top, cuts),
            "all after": mean(cuts, end),
            **_profiles(grid, cuts, reaches),
        }
    )


def _running(values: Array) -> Array:
    sums = np.zeros(
        (len(values) + 1, values.shape[1]), np.float64 if values.dtype.kind == "f" else np.int32
    )
    np.cumsum(values, axis=0, out=sums[1:])
    return sums


def _mean(sums: Array, start: Array, stop: Array) -> Array:
    means: Array = ((sums[stop] - sums[start]) / (stop - start)[:, None]).astype(np.float32)
    return means


def _profiles(
    grid: Grid, cuts: Array, reaches: dict[str, tuple[Array, Array]]
) -> dict[str, Features]:
    """Whether the two sides use the same columns, and have their numbers in the same ones."""
    profiles = {}
    for kind, mark in (("cells", Mark.PRESENT), ("numbers", Mark.NUMBER)):
        sums = _running(grid.marks & mark != 0)
        for reach, (start, stop) in reaches.items():
            above, below = _mean(sums, start, cuts), _mean(sums, cuts, stop)
            profiles[f"{reach} {kind}"] = Features.of(_compared(above, below))
    return profiles


def _compared(above: Array, below: Array) -> dict[str, Array]:
    upper, lower = above > 0, below > 0
    shared = (upper & lower).sum(axis=1)
    return {
        "likeness": np.minimum(above, below).sum(axis=1)
        / (np.maximum(above, below).sum(axis=1) + 1e-6),
        "kept": shared / np.maximum(upper.sum(axis=1), 1),
        "inherited": shared / np.maximum(lower.sum(axis=1), 1),
        "start shift": lower.argmax(axis=1) - upper.argmax(axis=1),
        "end shift": upper[:, ::-1].argmax(axis=1) - lower[:, ::-1].argmax(axis=1),
    }
