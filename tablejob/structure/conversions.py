"""A table as named, typed columns: an Arrow table, or a pandas DataFrame."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import pyarrow as pa

from tablejob.structure.columns import first_header, path_of, unique_names
from tablejob.structure.described import Described
from tablejob.structure.outline import Outline
from tablejob.structure.rereading import Known, read_again
from tablejob.structure.series import Series, data_frame, typed_table


def to_arrow(table: Described, known: Known, typed: bool, turn: bool) -> pa.Table:
    is_turned = turn and table.sideways
    columns = _turned(table) if is_turned else _upright(table)
    if not typed:
        return pa.table({each.name: pa.array(each.texts, pa.string()) for each in columns})
    return typed_table(read_again(columns, known, table.language, is_turned))


def to_pandas(table: Described, known: Known, typed: bool, turn: bool) -> Any:
    frame = data_frame(to_arrow(table, known, typed, turn))
    frame.attrs.update(title=table.title, notes=list(table.notes))
    return frame


def _upright(table: Described) -> list[Series]:
    data = [row for row, role in zip(table.cells, table.row_roles, strict=True) if role == "D"]
    return [
        Series(column.name, [row[col] for row in data], column.type)
        for col, column in enumerate(table.columns)
    ]


def _turned(table: Described) -> list[Series]:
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
        [
            [section, *path] if section and uses[tuple(path)] > 1 else path
            for section, path, _ in attributes
        ]
    )
    columns = [[values[number] for number in kept] for _, _, values in attributes]
    return list(map(Series, names, columns))


def _attributes(table: Described) -> Iterator[tuple[str | None, list[str], list[str]]]:
    """The section, the labels and the values of each attribute of a sideways table."""
    roles, labels, keys = table.row_roles, table.header_columns or 1, table.key_columns()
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
