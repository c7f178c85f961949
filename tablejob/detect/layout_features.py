"""What `layout-tree` decides on: the layout features of Wang and Hu (2002), and one verdict."""

from tablejob.core.buffers import Ints
from tablejob.core.features import Features
from tablejob.detect.moments import deviation, mean
from tablejob.detect.verdict import RowScores
from tablejob.html.page import PageTable
from tablejob.settings import Settings


def layout_features(table: PageTable, scores: RowScores, settings: Settings) -> Features:
    markup, rows = table.markup, table.rows()
    lengths, by_row = Ints(), [Ints() for _ in range(rows.size)]
    by_column: list[Ints] = []
    for number in range(rows.size):
        for col in range(markup.cells_in(rows.at(number))):
            if col == len(by_column):
                by_column.append(Ints())
            for line in (lengths, by_row[number], by_column[col]):
                line.append(markup.written[markup.first_cell[rows.at(number)] + col])
    out = Features(8)
    out.put("rl+cs+dg", scores.ratio() > settings.min_row_ratio and scores.simple_matching)
    out.put("cells_a_row", mean(_sizes(by_row)))
    out.put("cells_a_row_deviation", deviation(_sizes(by_row)))
    out.put("cells_a_column", mean(_sizes(by_column)))
    out.put("cells_a_column_deviation", deviation(_sizes(by_column)))
    out.put("length", mean(lengths))
    out.put("length_deviation", deviation(lengths))
    out.put("length_consistency", max(_mean_consistency(by_row), _mean_consistency(by_column)))
    return out


def _sizes(lines: list[Ints]) -> Ints:
    sizes = Ints(len(lines))
    for line in lines:
        sizes.append(line.size)
    return sizes


def _mean_consistency(lines: list[Ints]) -> float:
    return sum([_consistency(line) for line in lines]) / len(lines) if lines else 0.0


def _consistency(lengths: Ints) -> float:
    usual, total = mean(lengths), 0.0
    for at in range(lengths.size if usual else 0):
        total += 0.5 - min(abs(lengths.at(at) - usual) / usual, 1.0)
    return total / lengths.size if usual else 0.0
