"""Found tables as the columns of tables/: from their arrays straight to Arrow's."""

from collections.abc import Iterable
from typing import Any

import pyarrow as pa

from tablejob.core.buffers import Buffer, Ints
from tablejob.core.texts import Texts
from tablejob.html.links import Links
from tablejob.output.schema import TABLES
from tablejob.pipeline.found import Found
from tablejob.tidy.key import NO_KEY
from tablejob.tidy.tidying import Tidied


def as_arrow(results: Iterable[object]) -> pa.RecordBatch:
    """The tables among the results."""
    tables = [found for found in results if isinstance(found, Found)]
    rows = [found.values for found in tables]
    built = {"cells": _cells(tables), "spans": _spans(tables), "links": _links(tables)}
    built["tidy"] = _tidy([found.tidy for found in tables])
    columns = [
        built[field.name] if field.name in built else _column(rows, field.name, field.type)
        for field in TABLES
    ]
    return pa.RecordBatch.from_arrays(columns, schema=TABLES)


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

    def to_arrow(self, empty_is_null: bool) -> pa.Array:
        strings = _strings(self._texts, _filled(self._texts) if empty_is_null else None)
        return _lists(self._table_ends, _lists(self._row_ends, strings))


def _column(rows: list[dict[str, Any]], name: str, kind: pa.DataType) -> pa.Array:
    return pa.array([values.get(name) for values in rows], kind)


def _cells(tables: list[Found]) -> pa.Array:
    texts = [found.cells for found in tables]
    grids = _Grids(sum([each.size for each in texts]), sum([each.data.size for each in texts]))
    for number in range(len(tables)):
        found = tables[number]
        grids.add(found.cells, found.n_rows, found.n_cols)
    return grids.to_arrow(False)


def _tidy(views: list[Tidied | None]) -> pa.Array:
    kind = TABLES.field("tidy").type
    present = [each for each in views if each is not None]
    if not present:
        return pa.nulls(len(views), kind)
    slots = sum([each.texts.size for each in present])
    texts = _Grids(slots, sum([each.texts.data.size for each in present]))
    values = _Grids(slots, sum([each.values.data.size for each in present]))
    fields, keys, nothing = [], [], Tidied([], 0, NO_KEY)
    for number in range(len(views)):
        tidy: Tidied = views[number] or nothing
        texts.add(tidy.texts, tidy.n_records, len(tidy.fields))
        values.add(tidy.values, tidy.n_records, len(tidy.fields))
        fields.append(tidy.fields)
        keys.append(None if tidy.key == NO_KEY else tidy.key)
    parts = [
        pa.array(fields, kind.field("fields").type),
        texts.to_arrow(False),
        values.to_arrow(True),
    ]
    nulls = pa.array([each is None for each in views], pa.bool_())
    return pa.StructArray.from_arrays(
        [*parts, pa.array(keys, pa.int32())], fields=list(kind), mask=nulls
    )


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


def _filled(texts: Texts) -> Buffer:
    """A bit for each text that is not empty."""
    bits = Buffer(texts.size // 8 + 1)
    bits.cut(texts.size // 8 + 1)
    for number in range(texts.size):
        if texts.end(number) > texts.start(number):
            bits.data[number >> 3] |= 1 << (number & 7)
    return bits


def _strings(texts: Texts, valid: Buffer | None = None) -> pa.Array:
    buffers = [
        None if valid is None else pa.py_buffer(valid.view()),
        pa.py_buffer(texts.ends.view()),
        pa.py_buffer(texts.data.view()),
    ]
    return pa.Array.from_buffers(pa.string(), texts.size, buffers)


def _lists(ends: Ints, items: pa.Array) -> pa.Array:
    return pa.ListArray.from_arrays(_numbers(ends), items)


def _records(column: str, fields: list[pa.Array]) -> pa.Array:
    return pa.StructArray.from_arrays(fields, fields=list(TABLES.field(column).type.value_type))
