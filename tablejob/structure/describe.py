"""Fill the structure columns of a table."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, Self

from tablejob.core.cell import Cell, Style
from tablejob.core.markup import TableMarkup
from tablejob.structure import orientation, titles
from tablejob.structure.body import Body
from tablejob.structure.columns import first_header, header_paths, unique_names
from tablejob.structure.declared import Declared
from tablejob.structure.kinds import kind_of
from tablejob.structure.model import StructureModel, shipped_model
from tablejob.structure.outline import Outline
from tablejob.structure.profile import Profile
from tablejob.structure.roles import row_roles
from tablejob.structure.value_types import ValueReader
from tablejob.table import Column, Table


class Context(NamedTuple):
    """The lines of text around a table on a page."""

    before: Sequence[str] = ()
    after: Sequence[str] = ()

    @classmethod
    def around(cls, markup: TableMarkup) -> Self:
        return cls(markup.text_before.splitlines(), markup.text_after.splitlines())


def describe(
    table: Table,
    slots: Sequence[Sequence[Cell]],
    model: StructureModel,
    context: Context,
    roles: Sequence[str] | None = None,
) -> None:
    """`roles` are predicted unless given. A title and notes that are there already are kept."""
    profile, declared = Profile.of(slots, table.spans), Declared(slots)
    table.row_roles = roles = declared.corrected(roles or row_roles(profile, model.roles))

    body = Body.of(profile, roles)
    table.kind = kind = kind_of(body, model.kinds)
    labels = orientation.label_columns(body, kind)
    table.sideways = orientation.is_sideways(body, kind, labels)
    labels = max(labels, table.sideways)
    guessed = profile.columns[labels - 1] + 1 if labels else 0
    table.header_columns = declared.header_columns(roles) or guessed
    table.label_links = declared.links(roles, table.header_columns)
    table.columns = _columns(table, slots, roles)

    outline = Outline.of(table.cells, roles)
    table.title = table.title or titles.title_of(table, outline, context.before)
    notes = titles.notes_of(outline, slots, table.title, context.after)
    table.notes = list(dict.fromkeys([*notes, *(table.notes or ())]))


def with_structure(table: Table) -> Table:
    """The table itself; or, if it has no structure yet, a copy judged by its texts and spans."""
    if table.row_roles is not None and table.columns is not None:
        return table
    copy = replace(table)
    slots = [list(map(Cell, row)) for row in table.cells]
    describe(copy, slots, shipped_model(), Context(), table.row_roles)
    return copy


def _columns(table: Table, slots: Sequence[Sequence[Cell]], roles: Sequence[str]) -> list[Column]:
    paths = header_paths([table.cells[row] for row in first_header(roles)], table.n_cols)
    data = [row for row, role in enumerate(roles) if role == "D"]
    values = list(zip(*[table.cells[row] for row in data], strict=True)) or [()] * table.n_cols
    marks: list[str | None] = [None] * table.n_cols
    if table.cell_range:
        for col in range(table.n_cols):
            if any(slots[row][col].style & Style.STORED_NUMBER for row in data):
                marks[col] = "."
    types = map(ValueReader(table).type_of, values, marks)
    return list(map(Column, unique_names(paths), paths, types))
