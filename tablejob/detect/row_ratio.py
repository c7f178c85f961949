"""RL, the row ratio (Jabour, 2011): a data table has more than one cell of text a row."""

from tablejob.core.buffers import Ints
from tablejob.html.markup import Markup


def row_ratio(markup: Markup, rows: Ints, min_text_length: int) -> float:
    """Cells with enough text over rows with enough text; 0 when no row has."""
    counted_cells = counted_rows = 0
    for number in range(rows.size):
        row, row_length = rows.at(number), 0
        for cell in range(markup.first_cell[row], markup.end_cell[row]):
            length = markup.written[cell]
            if length >= min_text_length:
                counted_cells += 1
            if length:
                row_length += length + 1 if row_length else length  # joined by a space
        if row_length >= min_text_length:
            counted_rows += 1
    return counted_cells / counted_rows if counted_rows else 0.0
