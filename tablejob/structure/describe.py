"""Work out the structure of a table."""

from typing import NamedTuple

from tablejob.core.grid import Grid
from tablejob.core.records import Column, LabelLink
from tablejob.core.style import Style
from tablejob.structure.body import Body
from tablejob.structure.columns import first_header, header_paths, unique_names
from tablejob.structure.declared import Declared
from tablejob.structure.kinds import kind_of
from tablejob.structure.orientation import is_sideways, label_columns
from tablejob.structure.outline import Outline
from tablejob.structure.profile import Profile
from tablejob.structure.row_roles import row_roles
from tablejob.structure.structure_model import StructureModel
from tablejob.structure.titles import Context, notes_of, title_of
from tablejob.structure.value_types import ValueReader
from tablejob.text.clean_grid import cleaned


class Structure(NamedTuple):
    """The fields are columns of tables/."""

    row_roles: list[str]
    kind: str
    header_columns: int
    sideways: bool
    columns: list[Column]
    label_links: list[LabelLink]
    title: str | None
    notes: list[str]


def describe(
    grid: Grid, model: StructureModel, context: Context, roles: list[str] | None = None
) -> Structure:
    """`roles` are predicted unless given."""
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

    outline = Outline.of(grid.row_texts, roles)
    title = title_of(grid, outline, context)
    notes = list(dict.fromkeys([*notes_of(outline, grid, title, context.after), *context.notes]))
    links = declared.links(roles, header_columns)
    columns = _columns(grid, roles, context)
    return Structure(roles, kind, header_columns, sideways, columns, links, title, notes)


def _columns(grid: Grid, roles: list[str], context: Context) -> list[Column]:
    cells = grid.texts()
    paths = header_paths([cells[row] for row in first_header(roles)], grid.n_cols)
    data = [row for row, role in enumerate(roles) if role == "D"]
    values = list(zip(*[cells[row] for row in data], strict=True)) or [()] * grid.n_cols
    marks: list[str | None] = [None] * grid.n_cols
    for col in range(grid.n_cols):
        for row in data:
            if grid.cells.style[grid.at(row, col)] & Style.STORED_NUMBER:
                marks[col] = "."
    types = map(ValueReader(cells, context.language, context.is_sheet).type_of, values, marks)
    return list(map(Column, unique_names(paths), paths, types))
