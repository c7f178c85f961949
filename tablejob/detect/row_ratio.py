"""RL, the row ratio (Jabour, 2011): a data table has more than one cell of text a row."""

from collections.abc import Sequence

from tablejob.markup import SourceRow


def row_ratio(rows: Sequence[SourceRow], min_text_length: int) -> float:
    """Cells with enough text over rows with enough text; 0 when no row has."""
    counted_cells = counted_rows = 0
    for row in rows:
        lengths = [len(cell.text) for cell in row.cells]
        counted_cells += sum([length >= min_text_length for length in lengths])
        spaces = max(len(lengths) - lengths.count(0) - 1, 0)  # a row's text is its cells' joined
        counted_rows += sum(lengths) + spaces >= min_text_length
    return counted_cells / counted_rows if counted_rows else 0.0
