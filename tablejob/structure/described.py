"""A stored table that has its structure, as the frames, labels and Markdown are made from it."""

from typing import NamedTuple

from tablejob.core.column_values import Column, LabelLink, Span
from tablejob.core.grid import grid_of
from tablejob.structure.columns import key_columns


class Described(NamedTuple):
    """The fields are columns of tables/."""

    cells: list[list[str]]
    n_cols: int
    spans: list[Span]
    language: str | None
    row_roles: list[str]
    kind: str
    header_columns: int
    sideways: bool
    columns: list[Column]
    label_links: list[LabelLink]
    title: str | None
    notes: list[str]

    def key_columns(self) -> list[int]:
        grid = grid_of(self.cells, self.spans)
        return key_columns(grid, self.row_roles, self.kind, self.header_columns)
