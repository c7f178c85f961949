"""A table as named, typed columns: an Arrow table, or a pandas DataFrame."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import time
from typing import Any, NamedTuple

import pyarrow as pa

from tablejob.structure.columns import first_header, path_of, unique_names
from tablejob.structure.described import Described
from tablejob.structure.labels import key_columns
from tablejob.structure.outline import Outline
from tablejob.structure.value_types import TEXT, ValueReader

_ARROW_TYPES = {"integer": pa.int64(), "boolean": pa.bool_(), "date": pa.date32()}


class _Series(NamedTuple):
    name: str
    texts: Sequence[str]
    type: str


def to_arrow(table: Described, typed: bool, turn: bool) -> pa.Table:
    reader = ValueReader(table.cells, table.language, table.sheet is not None)
    series = _turned(table, reader) if turn and table.sideways else _upright(table)
    if not typed:
        return pa.table({each.name: pa.array(each.texts, pa.string()) for each in series})
    own, spares = [each.name for each in series], [f"{each.name} (text)" for each in series]
    spares = unique_names([name] for name in own + spares)[len(own) :]
    parts = [
        part
        for each, spare in zip(series, spares, strict=True)
        for part in _typed(each, spare, reader)
    ]
    return pa.table([array for _, array in parts], schema=pa.schema(field for field, _ in parts))


def to_pandas(table: Described, typed: bool, turn: bool) -> Any:
    import pandas as pd

    arrow = to_arrow(table, typed, turn)
    nullable = {pa.int64(): pd.Int64Dtype(), pa.bool_(): pd.BooleanDtype()}
    frame = arrow.to_pandas(types_mapper=nullable.get, date_as_object=False)
    units = {
        field.name: field.metadata[b"unit"].decode() for field in arrow.schema if field.metadata
    }
    frame.attrs.update(title=table.title, notes=list(table.notes), units=units)
    return frame


def _typed(series: _Series, spare: str, reader: ValueReader) -> Iterator[tuple[pa.Field, pa.Array]]:
    """The column, and after it a spare one if some of its texts would otherwise be lost."""
    if series.type == TEXT:
        texts = [text or None for text in series.texts]
        yield pa.field(series.name, pa.string()), pa.array(texts, pa.string())
        return
    values, leftovers, unit = reader.read(series.texts, series.type)
    arrow_type = _ARROW_TYPES.get(series.type, pa.float64())
    if series.type == "date" and any(value.time() != time() for value in values if value):
        arrow_type = pa.timestamp("us")
    field = pa.field(series.name, arrow_type, metadata={"unit": unit} if unit else None)
    yield field, pa.array(values, arrow_type)
    if any(leftovers):
        yield pa.field(spare, pa.string()), pa.array(leftovers, pa.string())


def _upright(table: Described) -> list[_Series]:
    data = [row for row, role in zip(table.cells, table.row_roles, strict=True) if role == "D"]
    return [
        _Series(column.name, [row[col] for row in data], column.type)
        for col, column in enumerate(table.columns)
    ]


def _turned(table: Described, reader: ValueReader) -> list[_Series]:
    """Each row becomes a column, and each column of values a record."""
    attributes = list(_attributes(table))
    records = list(zip(*[values for _, _, values in attributes], strict=True))
    kept = [number for number, record in enumerate(records) if any(record)]
    if table.kind == "entity":  # a value that spans two columns makes no second record
        kept[1:] = [n for n in kept[1:] if _adds_to(records[kept[0]], records[n])]
    if len(kept) > 1:  # the header names the records
        labels = table.header_columns or 1
        header = [table.cells[row] for row in first_header(table.row_roles)]
        attributes[:0] = [(None, path_of(row[:labels]), row[labels:]) for row in header]
    uses = Counter(tuple(path) for _, path, _ in attributes)
    names = unique_names(
        [section, *path] if section and uses[tuple(path)] > 1 else path
        for section, path, _ in attributes
    )
    columns = [[values[number] for number in kept] for _, _, values in attributes]
    mark = None if table.sheet is None else "."
    types = [reader.type_of(column, mark) for column in columns]
    return list(map(_Series, names, columns, types))


def _attributes(table: Described) -> Iterator[tuple[str | None, list[str], list[str]]]:
    """The section, the labels and the values of each attribute of a sideways table."""
    roles, labels, keys = table.row_roles, table.header_columns or 1, key_columns(table)
    sections, section = Outline.of(table.cells.__getitem__, roles).sections, None
    for number, (row, role) in enumerate(zip(table.cells, roles, strict=True)):
        section = sections.get(number, section)
        if role == "D" and not keys:
            yield section, path_of(row[:labels]), row[labels:]
        elif role == "D":
            for col in keys:
                if not col or set(row[col : col + 2]) - {"", row[col - 1]}:
                    yield section, path_of([row[col]]), [row[col + 1]]


def _adds_to(first: Sequence[str], record: Sequence[str]) -> bool:
    return any(text not in ("", known) for known, text in zip(first, record, strict=True))
