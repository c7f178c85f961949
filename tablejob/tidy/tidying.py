"""From a table's structure to its tidy view, in the arrays that Arrow takes."""

from collections import Counter

from tablejob.core.buffers import Ints
from tablejob.core.column_values import Field
from tablejob.core.grid import Grid
from tablejob.core.texts import Texts
from tablejob.structure.columns import key_columns, unique_names
from tablejob.structure.conventions import Conventions
from tablejob.structure.describe import Structure
from tablejob.structure.value_types import TEXT, TypedColumn, settle_all
from tablejob.text.cell_values import CellValues
from tablejob.text.notation import NUMBER
from tablejob.tidy.data_rows import DataRows
from tablejob.tidy.key import NO_KEY, key_field
from tablejob.tidy.logical_columns import LogicalColumn
from tablejob.tidy.signs import SignJoiner, has_signs
from tablejob.tidy.turned import turned_fields
from tablejob.tidy.upright import upright_fields

_SECTION = "section"


class Tidied:
    """`texts` and `values` go record by record, and an empty value is none."""

    def __init__(self, fields: list[Field], n_records: int, key: int) -> None:
        self.fields = fields
        self.n_records = n_records
        self.key = key
        self.texts = Texts(len(fields) * n_records)
        self.values = Texts(len(fields) * n_records)
        self.empty = self.numeric = 0  # of the texts

    def fill(self, columns: list[TypedColumn], values: CellValues) -> None:
        cells = values.cells
        column: TypedColumn
        for record in range(self.n_records):
            for column in columns:
                cell = column.cells.data[record]
                self.texts.copy(cells.text, cells.start[cell], cells.end[cell])
                column.write_value(cell, self.values.data, True)
                self.values.close()
                self.empty += not cells.length[cell]
                self.numeric += values.notation(cell) & NUMBER != 0


def tidied(structure: Structure, language: str | None, usual_mark: int = 0) -> Tidied:
    """`usual_mark` is as for `Conventions`."""
    values, data = structure.values, DataRows(structure)
    grid = _with_signs_joined(structure.grid, values, data)
    sections = Ints(1)
    if structure.sideways:
        keys = key_columns(grid, structure.row_roles, structure.kind, structure.header_columns)
        logical = turned_fields(grid, data, min(structure.header_columns or 1, grid.n_cols), keys)
    else:
        logical = upright_fields(grid, data)
        sections = (
            data.sections if logical and data.sections.count(0) < data.rows.size else sections
        )
    names = unique_names(([[_SECTION]] if sections.size else []) + _naming_paths(logical))
    first = len(names) - len(logical)
    typed = [TypedColumn(values, logical[n].cells, names[first + n]) for n in range(len(logical))]
    settle_all(typed, Conventions(language, usual_mark, grid is not structure.grid))
    fields = [_field(names[first + n], logical[n], typed[n]) for n in range(len(logical))]
    n_records = logical[0].cells.size if logical else 0
    key = (
        key_field(typed, sections, values.classifier)
        if n_records > 1 or not structure.sideways
        else NO_KEY
    )
    if first:
        fields.insert(0, Field(names[0], [], TEXT, None))
        typed.insert(0, TypedColumn(values, sections, _SECTION))
    result = Tidied(fields, n_records, key if key == NO_KEY else key + first)
    result.fill(typed, values)
    return result


def _with_signs_joined(grid: Grid, values: CellValues, data: DataRows) -> Grid:
    """The grid itself if there are none."""
    if not has_signs(grid, values, data.rows):
        return grid
    joined = grid.copy()
    return joined if SignJoiner(joined, values, data.paths[0]).join(data.rows) else grid


def _naming_paths(columns: list[LogicalColumn]) -> list[list[str]]:
    """An attribute's section is in its name only where that tells it from another."""
    if not [column for column in columns if column.section]:
        return [column.path for column in columns]
    uses = Counter([tuple(column.path) for column in columns])
    return [
        _full_path(column) if uses[tuple(column.path)] > 1 or not column.path else column.path
        for column in columns
    ]


def _full_path(column: LogicalColumn) -> list[str]:
    return [column.section, *column.path] if column.section else column.path


def _field(name: str, column: LogicalColumn, typed: TypedColumn) -> Field:
    return Field(name, _full_path(column), typed.type, typed.unit())
