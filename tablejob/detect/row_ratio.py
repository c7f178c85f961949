"""RL, the row ratio (Jabour, 2011): a data table has more than one cell of text a row."""

from collections.abc import Sequence

from tablejob.core.markup import SourceRow


def row_ratio(rows: Sequence[SourceRow], min_text_length: int) -> float:
    """Cells with enough text over rows with enough text; 0 when no row has."""
    counted_cells = counted_rows = 0
    for row in rows:
        row_length = 0
        for cell in row.cells:
            length = len(cell.text)
            if length >= min_text_length:
                counted_cells += 1
            if length:
                row_length += length + 1 if row_length else length  # joined by a space
        if row_length >= min_text_length:
            counted_rows += 1
    return counted_cells / counted_rows if counted_rows else 0.0
