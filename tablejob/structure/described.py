"""A stored table that has its structure, as the frames, labels and Markdown are made from it."""

from typing import NamedTuple

from tablejob.core.records import Column, LabelLink, Span


class Described(NamedTuple):
    """The fields are columns of tables/."""

    cells: list[list[str]]
    n_cols: int
    spans: list[Span]
    language: str | None
    sheet: str | None
    row_roles: list[str]
    kind: str
    header_columns: int
    sideways: bool
    columns: list[Column]
    label_links: list[LabelLink]
    title: str | None
    notes: list[str]
