"""Found tables as the columns of tables/: from their arrays straight to Arrow's."""

from collections.abc import Iterable
from typing import Any

import pyarrow as pa

from tablejob.core.buffers import Ints
from tablejob.core.texts import Texts
from tablejob.html.links import Links
from tablejob.output.schema import TABLES
from tablejob.pipeline.found import Found
from tablejob.table import Table


def as_arrow(results: Iterable[object]) -> pa.RecordBatch:
    """The tables among the results."""
    tables = [found for found in results if isinstance(found, Found)]
    rows = [found.values for found in tables]
    built = {"cells": _cells(tables), "spans": _spans(tables), "links": _links(tables)}
    columns = [
        built[field.name] if field.name in built else _column(rows, field.name, field.type)
        for field in TABLES
    ]
    return pa.RecordBatch.from_arrays(columns, schema=TABLES)


def as_tables(results: Iterable[object]) -> list[Table]:
    return tables_in(as_arrow(results))


def tables_in(batch: pa.RecordBatch) -> list[Table]:
    return [Table.from_values(row) for row in batch.to_pylist()]


class _Grids:
    """A list of lists of strings for each table."""

    def __init__(self, texts: int, text_bytes: int) -> None:
        self._texts = Texts(texts, text_bytes)
        self._row_ends: Ints = _offsets()
        self._table_ends: Ints = _offsets()

    def add(self, texts: Texts, n_rows: int, n_cols: int) -> None:
        for row in range(n_rows):
            self._row_ends.append(self._texts.size + (row + 1) * n_cols)
        self._texts.extend(texts)
        self._table_ends.append(self._row_ends.size - 1)

    def to_arrow(self) -> pa.Array:
        return _lists(self._table_ends, _lists(self._row_ends, _strings(self._texts)))


def _column(rows: list[dict[str, Any]], name: str, kind: pa.DataType) -> pa.Array:
    return pa.array([values.get(name) for values in rows], kind)


def _cells(tables: list[Found]) -> pa.Array:
    texts = [found.cells for found in tables]
    grids = _Grids(sum([each.size for each in texts]), sum([each.data.size for each in texts]))
    for number in range(len(tables)):
        found = tables[number]
        grids.add(found.cells, found.n_rows, found.n_cols)
    return grids.to_arrow()


def _spans(tables: list[Found]) -> pa.Array:
    spans, ends = Ints(), _offsets()
    for found in tables:
        spans.extend(found.spans)
        ends.append(spans.size // 4)
    fields = [Ints(spans.size // 4) for _ in range(4)]
    for at in range(spans.size):
        field = fields[at % 4]
        field.append(spans.at(at))
    return _lists(ends, _records("spans", [_numbers(each) for each in fields]))


def _links(tables: list[Found]) -> pa.Array:
    links, ends = Links(256), _offsets()
    for found in tables:
        if found.links is not None:
            links.extend(found.links)
        ends.append(links.urls.size)
    fields = [_numbers(links.rows), _numbers(links.cols), _strings(links.urls)]
    nulls = pa.array([found.links is None for found in tables], pa.bool_())
    return pa.ListArray.from_arrays(_numbers(ends), _records("links", fields), mask=nulls)


def _offsets() -> Ints:
    ends = Ints(256)
    ends.append(0)
    return ends


def _numbers(values: Ints) -> pa.Array:
    return pa.Array.from_buffers(pa.int32(), values.size, [None, pa.py_buffer(values.view())])


def _strings(texts: Texts) -> pa.Array:
    buffers = [None, pa.py_buffer(texts.ends.view()), pa.py_buffer(texts.data.view())]
    return pa.Array.from_buffers(pa.string(), texts.size, buffers)


def _lists(ends: Ints, items: pa.Array) -> pa.Array:
    return pa.ListArray.from_arrays(_numbers(ends), items)


def _records(column: str, fields: list[pa.Array]) -> pa.Array:
    return pa.StructArray.from_arrays(fields, fields=list(TABLES.field(column).type.value_type))
