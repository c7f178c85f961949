"""CS, simple matching (Jabour, 2011): a data table has two adjacent rows that are built alike."""

from collections.abc import Sequence
from itertools import pairwise

from tablejob.core.markup import SourceRow
from tablejob.detect.row_distance import RowDistance, tag_distance


def smallest_distance(
    rows: Sequence[SourceRow], distance: RowDistance = tag_distance
) -> float | None:
    """The smallest distance between adjacent rows; None with fewer than two rows."""
    smallest = None
    for above, below in pairwise(rows):
        between = distance(above, below)
        if between == 0:
            return between
        smallest = between if smallest is None else min(smallest, between)
    return smallest


def rows_match(smallest: float | None, max_row_distance: float) -> bool:
    return smallest is not None and smallest <= max_row_distance
