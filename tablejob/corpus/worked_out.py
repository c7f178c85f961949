"""The tidy view and the signals of rows that were stored without them, as in format 1."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from tablejob.corpus.tables_file import RowGroup
from tablejob.output.schema import TABLES
from tablejob.table import Table, worked_out_signals
from tablejob.tidy.view import Tidy

FROM_THE_ROW = ("tidy", "text_language", "empty_share", "numeric_share", "personal_data")

# The other signals may be null for a reason, but this is an empty list when nothing was seen.
_MARK = "personal_data"
_ROWS_AT_ONCE = 64


def completed(group: RowGroup, rows: NDArray[np.int64], tables: pa.Table) -> pa.Table:
    """`tables`, which are these rows of the group, with each of their `FROM_THE_ROW` filled in."""
    names = [name for name in FROM_THE_ROW if name in tables.column_names]
    if not names:
        return tables
    marked = tables if _MARK in names else group.read([_MARK]).take(rows)
    lacking = np.flatnonzero(lacks_signals(marked))
    if not len(lacking):
        return tables
    schema = pa.schema(map(TABLES.field, names))
    fresh = pa.Table.from_batches(_worked_out(group.read(TABLES).take(rows[lacking]), schema))
    order = np.arange(len(rows))
    order[lacking] = len(rows) + np.arange(len(lacking))
    mixed = pa.concat_tables([tables.select(names), fresh]).take(order)
    for name in names:
        tables = tables.set_column(tables.column_names.index(name), name, mixed[name])
    return tables


def lacks_signals(tables: pa.Table) -> pa.ChunkedArray:
    return tables[_MARK].is_null()


def _worked_out(stored: pa.Table, schema: pa.Schema) -> Iterator[pa.RecordBatch]:
    for batch in stored.to_batches(_ROWS_AT_ONCE):
        values = [_values(Table.from_values(row), schema.names) for row in batch.to_pylist()]
        yield pa.RecordBatch.from_pylist(values, schema)


def _values(table: Table, names: list[str]) -> dict[str, Any]:
    values = worked_out_signals(table) if names != ["tidy"] else {}
    return {**values, "tidy": _plain(table.tidy)} if "tidy" in names else values


def _plain(tidy: Tidy) -> dict[str, Any]:
    return {**tidy._asdict(), "fields": [field._asdict() for field in tidy.fields]}
