"""CS, simple matching (Jabour, 2011): a data table has two adjacent rows that are built alike."""

from tablejob.core.buffers import Ints
from tablejob.detect.row_distance import RowDistance
from tablejob.html.markup import Markup


def smallest_distance(markup: Markup, rows: Ints, distance: RowDistance) -> float | None:
    """The smallest distance between adjacent rows; None with fewer than two rows."""
    if rows.size < 2:
        return None
    smallest = 1.0
    for number in range(1, rows.size):
        between: float = distance(markup, rows.at(number - 1), rows.at(number))
        smallest = min(smallest, between)
        if smallest == 0:
            break
    return smallest


def rows_match(smallest: float | None, max_row_distance: float) -> bool:
    return smallest is not None and smallest <= max_row_distance
