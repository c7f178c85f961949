"""CA, tree matching (Jabour, 2011): a data table repeats a group of one or more rows."""

from collections.abc import Sequence
from functools import cache

from tablejob.detect.row_distance import tree_distance
from tablejob.html.markup import Markup

# The bound that keeps time linear in the rows.
LONGEST_PERIOD = 8


def has_repeated_group(markup: Markup, rows: Sequence[int], max_row_distance: float) -> bool:
    """Whether some group of rows is followed by two more that match it row by row."""

    @cache
    def match(first: int, second: int) -> bool:
        return tree_distance(markup, rows[first], rows[second]) <= max_row_distance

    return any(
        all(match(n, n + period) and match(n, n + 2 * period) for n in range(start, start + period))
        for start in range(len(rows))
        for period in range(1, min(LONGEST_PERIOD, (len(rows) - start) // 3) + 1)
    )
