"""How far apart the markup of two rows is, from 0 to 1 (Jabour, 2011)."""

from collections.abc import Callable

import Levenshtein

from tablejob.markup import SourceRow

RowDistance = Callable[[SourceRow, SourceRow], float]


def tag_distance(first: SourceRow, second: SourceRow) -> float:
    """DG: edits between the two lists of tag names, over the longer list's length."""
    if first.tags == second.tags:
        return 0.0
    return Levenshtein.distance(first.tags, second.tags) / max(len(first.tags), len(second.tags))
