"""How far apart the markup of two rows is, from 0 to 1 (Jabour, 2011)."""

from collections.abc import Callable, Sequence

import Levenshtein

from tablejob.core.markup import SourceRow
from tablejob.detect.tree_matching import matching_size

RowDistance = Callable[[SourceRow, SourceRow], float]


def tag_distance(first: SourceRow, second: SourceRow) -> float:
    """DG: edits between the two lists of tag names, over the longer list's length."""
    return _edit_share(first.tags, second.tags)


def character_distance(first: SourceRow, second: SourceRow) -> float:
    """DC: the same between the joined names, character by character."""
    return _edit_share("".join(first.tags), "".join(second.tags))


def tree_distance(first: SourceRow, second: SourceRow) -> float:
    """DT: 1 minus the size of the simple tree matching, over the larger tree's size."""
    if first.tags == second.tags and first.depths == second.depths:
        return 0.0
    return 1 - matching_size(first, second) / max(len(first.tags), len(second.tags))


def _edit_share(first: Sequence[str], second: Sequence[str]) -> float:
    if first == second:
        return 0.0
    return Levenshtein.distance(first, second) / max(len(first), len(second))
