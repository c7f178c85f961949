"""The small records that stand in the columns of a table."""

from typing import NamedTuple


class Span(NamedTuple):
    """A cell that covers more than one slot, by its top left slot and its size."""

    row: int
    col: int
    rows: int
    cols: int


class Link(NamedTuple):
    """An absolute address that the cell starting at a slot links to."""

    row: int
    col: int
    url: str


class Column(NamedTuple):
    """A column's unique name, its header texts from top to bottom, and its value type."""

    name: str
    path: list[str]
    type: str


class Field(NamedTuple):
    """A column of the tidy view. `unit` is a currency, "%" or a quantity's unit, as written."""

    name: str
    path: list[str]
    type: str
    unit: str | None


class LabelLink(NamedTuple):
    """A label that the markup gives to a data cell by `headers` or `scope`; both by their slots."""

    row: int
    col: int
    label_row: int
    label_col: int


class DataCell(NamedTuple):
    """The text of a slot that holds data, with the labels that say what it means."""

    row: int
    col: int
    value: str
    column_path: list[str]
    row_labels: list[str]
    section: str | None
