"""What the gallery shows of a table. Its stored markup never reaches the page."""

from collections.abc import Iterator, Sequence
from itertools import chain, product
from typing import Any, NamedTuple

import pyarrow as pa

from tablejob.core.column_values import Span
from tablejob.table import Table
from tablejob.tidy.view import Tidy

MOST_COLUMNS = 10
_FIRST_ROWS, _LAST_ROWS = 7, 2  # notes stand at the end
# Of a table that was stored without its tidy view, since working that out takes it whole.
_MOST_SLOTS = 100_000


class ShownCell(NamedTuple):
    text: str
    rows: int
    cols: int
    is_label: bool


class ShownRow(NamedTuple):
    role: str
    cells: list[ShownCell]
    follows_gap: bool


class Excerpt(NamedTuple):
    """`table` has only the rows numbered in `stretches`, and `tidy` only its first records."""

    table: Table
    stretches: list[range]
    tidy: Tidy | None
    n_records: int

    @property
    def n_rows(self) -> int:
        return self.stretches[-1].stop

    def rows(self) -> Iterator[ShownRow]:
        table = self.table
        columns = range(min(table.n_cols, MOST_COLUMNS))
        kept = zip(table.cells, table.row_roles or "D" * table.n_rows, strict=True)
        for stretch in self.stretches:
            sizes = _cell_sizes(table.spans, stretch, columns)
            for row, (texts, role) in zip(stretch, kept, strict=False):
                labels = (table.header_columns or 0) if role == "D" else 0
                starts = (col for col in columns if (row, col) in sizes)
                cells = [ShownCell(texts[col], *sizes[row, col], col < labels) for col in starts]
                yield ShownRow(role if any(texts) else "D", cells, 0 < row == stretch.start)


def excerpt_of(one: pa.Table) -> Excerpt:
    """Only the rows that are shown become Python's objects."""
    row = one.drop_columns(["cells", "row_roles", "tidy", "html"]).to_pylist()[0]
    whole = range(row["n_rows"])
    is_long = len(whole) > _FIRST_ROWS + _LAST_ROWS + 1
    stretches = [whole[:_FIRST_ROWS], whole[-_LAST_ROWS:]] if is_long else [whole]
    for name in ("cells", "row_roles"):
        if (rows := one[name][0]).is_valid:
            row[name] = [rows[number].as_py() for number in chain(*stretches)]
    return Excerpt(Table.from_row(row), stretches, *_first_records(one, row))


def _first_records(one: pa.Table, row: dict[str, Any]) -> tuple[Tidy | None, int]:
    if (stored := one["tidy"][0]).is_valid:
        first = {
            name: stored[name].values[:_FIRST_ROWS].to_pylist() for name in ("texts", "values")
        }
        whole = {name: stored[name].as_py() for name in ("fields", "key")}
        return Tidy.from_values({**first, **whole}), len(stored["texts"])
    if "row_roles" not in row or row["n_rows"] * row["n_cols"] > _MOST_SLOTS:
        return None, 0
    tidy = Table.from_values(one.to_pylist()[0]).tidy
    first_only = tidy._replace(texts=tidy.texts[:_FIRST_ROWS], values=tidy.values[:_FIRST_ROWS])
    return first_only, len(tidy.texts)


def _cell_sizes(
    spans: Sequence[Span], rows: range, columns: range
) -> dict[tuple[int, int], tuple[int, int]]:
    """For each slot of a window at which a cell starts, how many of its rows and columns show."""
    sizes = dict.fromkeys(product(rows, columns), (1, 1))
    for span in spans:
        down = range(max(span.row, rows.start), min(span.row + span.rows, rows.stop))
        across = columns[span.col : span.col + span.cols]
        covered = list(product(down, across))
        if covered and all(sizes.get(slot) == (1, 1) for slot in covered):  # spans may overlap
            for slot in covered:
                del sizes[slot]
            sizes[covered[0]] = len(down), len(across)
    return sizes
