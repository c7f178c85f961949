"""The fields of a sideways table: each row is one, and each column of values a record."""

from tablejob.core.buffers import Ints
from tablejob.core.grid import Grid
from tablejob.structure.columns import path_of
from tablejob.tidy.data_rows import DataRows
from tablejob.tidy.logical_columns import LogicalColumn, logical_columns


def turned_fields(grid: Grid, data: DataRows, labels: int, keys: list[int]) -> list[LogicalColumn]:
    """`labels` is the number of columns that name the rows; `keys` are as `key_columns` gives."""
    if keys:
        return _paired(grid, data, keys)
    paths = data.paths[0]
    records = logical_columns(grid, data.rows, paths, labels)
    fields = []
    record: LogicalColumn
    for place in range(data.rows.size):
        cells, row = Ints(len(records)), data.rows.at(place)
        for record in records:
            cells.append(record.cells.at(place))
        if cells.count(0) < cells.size:
            label = path_of([grid.cells.text_of(grid.at(row, col)) for col in range(labels)])
            fields.append(LogicalColumn(cells, label, _section_of(grid, data, place)))
    # Over a single record, "Property" and "Value" name nothing.
    if len(records) > 1 or not any(paths[:labels]):
        return (
            _of_header(grid, records, path_of([text for path in paths[:labels] for text in path]))
            + fields
        )
    return fields


def _paired(grid: Grid, data: DataRows, keys: list[int]) -> list[LogicalColumn]:
    fields = []
    for place in range(data.rows.size):
        row = data.rows.at(place)
        for col in keys:
            cell = grid.at(row, col + 1)
            if grid.cells.length[cell] and grid.starts_at(row, col + 1):
                cells, key = Ints(1), grid.at(row, col) if grid.starts_at(row, col) else 0
                cells.append(cell)
                label = path_of([grid.cells.text_of(key)])
                fields.append(LogicalColumn(cells, label, _section_of(grid, data, place)))
    return fields


def _section_of(grid: Grid, data: DataRows, place: int) -> str:
    """A later header's label heads the rows below it, as a section does."""
    section, header = data.sections.at(place), data.headers.at(place)
    if section or len(data.paths) == 1:
        return grid.cells.text_of(section) if section else ""
    return " ".join(data.paths[header][0])


def _of_header(grid: Grid, records: list[LogicalColumn], corner: list[str]) -> list[LogicalColumn]:
    """A field for each level of the header, which names the records."""
    fields = []
    for level in range(max([len(record.path) for record in records], default=0)):
        cells = Ints(len(records))
        for path in [record.path for record in records]:
            cells.append(grid.cells.add_text(path[level]) if level < len(path) else 0)
        fields.append(LogicalColumn(cells, corner))
    return fields
