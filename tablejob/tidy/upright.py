"""The fields of a table whose records are its rows."""

from collections import Counter

from tablejob.core.buffers import Ints
from tablejob.core.grid import Grid
from tablejob.structure.columns import PATH_SEPARATOR, path_of
from tablejob.tidy.data_rows import DataRows
from tablejob.tidy.logical_columns import LogicalColumn, logical_columns

_MOST_HEADERS = 4  # that each get fields of their own
_LONGEST_SECTION = 300


def upright_fields(grid: Grid, data: DataRows) -> list[LogicalColumn]:
    """Headings that this makes are written to `data.sections`."""
    if len(data.paths) == 1:
        return logical_columns(grid, data.rows, data.paths[0], 0)
    shared = [_shared_path([paths[col] for paths in data.paths]) for col in range(grid.n_cols)]
    differing = {
        tuple(data.paths[0][col]) for col in range(grid.n_cols) if shared[col] != data.paths[0][col]
    }
    only_first = differing <= {tuple(data.paths[0][0])} and _agree_after_first(data.paths)
    if only_first or len(data.paths) > _MOST_HEADERS:
        _make_sections(grid, data, shared)
        return logical_columns(grid, data.rows, shared, 0)
    return _by_header(grid, data)


def _shared_path(paths: list[list[str]]) -> list[str]:
    return [text for text in paths[0] if not [path for path in paths if text not in path]]


def _agree_after_first(headers: list[list[list[str]]]) -> bool:
    rests = [[path for path in paths if path != paths[0]] for paths in headers]
    return any(rests[0]) and rests.count(rests[0]) == len(rests)


def _make_sections(grid: Grid, data: DataRows, shared: list[list[str]]) -> None:
    """What differs between headers, as "Men" and "Women" over the same columns, is a section."""
    own = [
        ", ".join(
            path_of(
                [
                    text
                    for col in range(grid.n_cols)
                    for text in paths[col]
                    if text not in shared[col]
                ]
            )
        )
        for paths in data.paths
    ]
    made: dict[tuple[int, int], int] = {}
    for place in range(data.rows.size):
        header, section = data.headers.at(place), data.sections.at(place)
        if (header, section) not in made:
            text = PATH_SEPARATOR.join(path_of([own[header], grid.cells.text_of(section)]))
            made[header, section] = grid.cells.add_text(text[:_LONGEST_SECTION]) if text else 0
        data.sections.data[place] = made[header, section]


def _by_header(grid: Grid, data: DataRows) -> list[LogicalColumn]:
    """Columns of one name are one field, and the other fields are empty under that header."""
    fields: dict[tuple[object, ...], LogicalColumn] = {}
    column: LogicalColumn
    for header in range(len(data.paths)):
        places, rows = data.under(header), Ints()
        for number in range(places.size):
            rows.append(data.rows.at(places.at(number)))
        uses: Counter[tuple[str, ...]] = Counter()
        for column in logical_columns(grid, rows, data.paths[header], 0):
            uses[tuple(column.path)] += 1
            key = (uses[tuple(column.path)], *column.path)
            if key not in fields:
                fields[key] = LogicalColumn(_zeros(data.rows.size), column.path)
            field: LogicalColumn = fields[key]
            for number in range(places.size):
                field.cells.data[places.at(number)] = column.cells.at(number)
    return list(fields.values())


def _zeros(size: int) -> Ints:
    zeros = Ints(size)
    zeros.cut(size)
    return zeros
