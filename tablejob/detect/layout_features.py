"""What `layout-tree` decides on: the layout features of Wang and Hu (2002), and one verdict."""

from collections.abc import Sequence
from math import sqrt
from operator import mul

from tablejob.core.markup import SourceRow
from tablejob.detect.verdict import RowScores
from tablejob.settings import Settings


def layout_features(
    rows: Sequence[SourceRow], scores: RowScores, settings: Settings
) -> dict[str, float]:
    by_row = [[len(cell.text) for cell in row.cells] for row in rows]
    by_column: list[list[int]] = [[] for _ in range(max(map(len, by_row), default=0))]
    for lengths in by_row:
        for column, length in zip(by_column, lengths, strict=False):
            column.append(length)
    row_sizes, column_sizes = list(map(len, by_row)), list(map(len, by_column))
    lengths = [length for row in by_row for length in row]
    return {
        "rl+cs+dg": scores.row_ratio > settings.min_row_ratio and scores.simple_matching,
        "cells_a_row": mean(row_sizes),
        "cells_a_row_deviation": deviation(row_sizes),
        "cells_a_column": mean(column_sizes),
        "cells_a_column_deviation": deviation(column_sizes),
        "length": mean(lengths),
        "length_deviation": deviation(lengths),
        "length_consistency": max(
            mean([_consistency(line) for line in lines]) for lines in (by_row, by_column)
        ),
    }


def mean(values: Sequence[float]) -> float:
    return sum(values) / len(values) if values else 0.0


def deviation(values: Sequence[float]) -> float:
    if not values:
        return 0.0
    return sqrt(max(sum(map(mul, values, values)) / len(values) - mean(values) ** 2, 0))


def _consistency(lengths: Sequence[int]) -> float:
    usual = mean(lengths)
    return mean([0.5 - min(abs(length - usual) / usual, 1) for length in lengths]) if usual else 0.0
