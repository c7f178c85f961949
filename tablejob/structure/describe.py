"""Work out the structure of a table."""

from typing import Any

from tablejob.core.buffers import Ints
from tablejob.core.column_values import Column, LabelLink
from tablejob.core.grid import Grid
from tablejob.structure.body import Body
from tablejob.structure.columns import first_header, header_paths, rows_of_data, unique_names
from tablejob.structure.conventions import Conventions
from tablejob.structure.declared import Declared
from tablejob.structure.kinds import kind_of
from tablejob.structure.orientation import is_sideways, label_columns
from tablejob.structure.outline import Outline
from tablejob.structure.profile import Profile
from tablejob.structure.row_roles import row_roles
from tablejob.structure.structure_model import StructureModel
from tablejob.structure.titles import Context, notes_of, title_of
from tablejob.structure.value_types import TypedColumn, settle_all
from tablejob.text.cell_values import CellValues
from tablejob.text.clean_grid import cleaned


class Structure:
    """`grid` has the clean texts. What follows `outline` are columns of tables/."""

    def __init__(
        self,
        grid: Grid,
        values: CellValues,
        outline: Outline,
        row_roles: list[str],
        kind: str,
        header_columns: int,
        sideways: bool,
        columns: list[Column],
        label_links: list[LabelLink],
        title: str | None,
        notes: list[str],
    ) -> None:
        self.grid, self.values, self.outline = grid, values, outline
        self.row_roles, self.kind = row_roles, kind
        self.header_columns, self.sideways = header_columns, sideways
        self.columns, self.label_links = columns, label_links
        self.title, self.notes = title, notes

    def by_column(self) -> dict[str, Any]:
        return {
            "row_roles": self.row_roles,
            "kind": self.kind,
            "header_columns": self.header_columns,
            "sideways": self.sideways,
            "columns": self.columns,
            "label_links": self.label_links,
            "title": self.title,
            "notes": self.notes,
        }


def describe(
    grid: Grid,
    model: StructureModel,
    context: Context,
    roles: list[str] | None = None,
    usual_mark: int = 0,
) -> Structure:
    """`roles` are predicted unless given. `usual_mark` is as for `Conventions`."""
    declared = Declared(grid)
    grid = cleaned(grid)
    profile = Profile(grid)
    roles = declared.corrected(roles or row_roles(profile, model.roles))

    body = Body(profile, roles)
    kind = kind_of(body, model.kinds)
    labels = label_columns(body, kind)
    sideways = is_sideways(body, kind, labels)
    labels = max(labels, sideways)
    guessed = profile.columns.at(labels - 1) + 1 if labels else 0
    header_columns = declared.header_columns(roles) or guessed

    outline = _outline(grid, roles)
    title = title_of(grid, outline, context)
    notes = list(dict.fromkeys([*notes_of(outline, grid, title, context.after), *context.notes]))
    links = declared.links(roles, header_columns)
    values = CellValues(profile.classifier)
    columns = _columns(grid, values, roles, Conventions(context.language, usual_mark))
    return Structure(
        grid, values, outline, roles, kind, header_columns, sideways, columns, links, title, notes
    )


def cells_in(grid: Grid, rows: Ints, col: int) -> Ints:
    cells = Ints(rows.size)
    for number in range(rows.size):
        cells.append(grid.at(rows.data[number], col))
    return cells


def _outline(grid: Any, roles: list[str]) -> Outline:
    """`grid` has no type here, since Cython cannot pass on a compiled method as a value."""
    return Outline.of(grid.row_texts, roles)


def _columns(
    grid: Grid, values: CellValues, roles: list[str], conventions: Conventions
) -> list[Column]:
    paths = header_paths([grid.row_texts(row) for row in first_header(roles)], grid.n_cols)
    names, rows = unique_names(paths), rows_of_data(roles)
    typed = [
        TypedColumn(values, cells_in(grid, rows, col), names[col]) for col in range(len(names))
    ]
    settle_all(typed, conventions)
    return [Column(names[col], paths[col], typed[col].plain_type()) for col in range(len(names))]
