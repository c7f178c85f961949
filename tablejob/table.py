"""The table that HTML pages and spreadsheets both give, and that the output stores."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from tablejob.errors import UsageError

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa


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


_RECORDS = {"spans": Span, "links": Link, "columns": Column, "label_links": LabelLink}


@dataclass(slots=True, kw_only=True, repr=False)
class Table:
    """One table. Its attributes are the columns of tables/, described in docs/output.md."""

    table_id: str = ""
    source: str | None = None
    record_offset: int | None = None
    record_length: int | None = None
    record_id: str | None = None
    url: str | None = None
    host: str | None = None
    media_type: str | None = None
    fetched_at: datetime | None = None
    robots: str | None = None
    table_index: int = 0
    sheet: str | None = None
    cell_range: str | None = None
    page_title: str | None = None
    language: str | None = None
    caption: str | None = None
    heading: str | None = None
    text_before: str | None = None
    text_after: str | None = None
    cells: list[list[str]]
    spans: list[Span] = field(default_factory=list)
    links: list[Link] | None = None
    html: str | None = None
    is_leaf: bool | None = None
    row_ratio: float | None = None
    row_distance: float | None = None
    simple_matching: bool | None = None
    genuine: bool = True
    score: float | None = None
    detector: str | None = None
    reason: str | None = None
    truncated: bool = False
    content_hash: str = ""
    copies: int = 1
    row_roles: list[str] | None = None
    kind: str | None = None
    header_columns: int | None = None
    sideways: bool | None = None
    columns: list[Column] | None = None
    label_links: list[LabelLink] | None = None
    title: str | None = None
    notes: list[str] | None = None

    @property
    def n_rows(self) -> int:
        return len(self.cells)

    @property
    def n_cols(self) -> int:
        return len(self.cells[0]) if self.cells else 0

    @classmethod
    def from_row(cls, row: Mapping[str, Any]) -> Self:
        """Rebuild a table from a row of tables/, from pyarrow, pandas, Polars, DuckDB or Spark."""
        values = _plain(row)
        if values.get("cells") is None:
            raise UsageError("The row has no column `cells`, which a table needs.")
        known = {item.name: values[item.name] for item in fields(cls) if item.name in values}
        for name, record in _RECORDS.items():
            if known.get(name) is not None:
                known[name] = [record(**item) for item in known[name]]
        for name in ("record_offset", "record_length", "header_columns"):
            if known.get(name) is not None:  # pandas makes floats of integers beside nulls
                known[name] = int(known[name])
        if isinstance(known.get("fetched_at"), datetime):  # Spark gives local time, with no zone
            known["fetched_at"] = _in_utc(known["fetched_at"])
        return cls(**known)

    def to_row(self) -> dict[str, Any]:
        """The table as a row of tables/, in plain values."""
        stored = {item.name: getattr(self, item.name) for item in fields(self)}
        row: dict[str, Any] = _plain({**stored, "n_rows": self.n_rows, "n_cols": self.n_cols})
        return row

    def to_pandas(self, *, typed: bool = True, turn: bool = True) -> "pd.DataFrame":
        """The columns of `to_arrow` as a DataFrame. Its `attrs` hold title, notes and units."""
        from tablejob.structure import frames

        return frames.to_pandas(self._structured(), typed, turn)

    def to_arrow(self, *, typed: bool = True, turn: bool = True) -> "pa.Table":
        """The rows of data, in named and typed columns.

        A value that does not fit its column's type is null there, and stands as written in a
        further column, "NAME (text)". With `typed=False` every value stays the string that it was.
        A sideways table is turned, so that its attributes are the columns, unless `turn=False`.
        """
        from tablejob.structure import frames

        return frames.to_arrow(self._structured(), typed, turn)

    def to_markdown(self) -> str:
        """The header, the data and the section headings, as a GitHub Flavored Markdown table."""
        from tablejob.structure import markdown

        return markdown.to_markdown(self._structured())

    def data_cells(self) -> list[DataCell]:
        """One record for each data cell that is not empty, with its labels."""
        from tablejob.structure import labels

        return list(labels.data_cells(self._structured()))

    def _structured(self) -> "Table":
        from tablejob.structure import describe

        return describe.with_structure(self)

    def __repr__(self) -> str:
        place = self.url or self.source
        origin = f" of {place}" if place else ""
        return f"<Table {self.table_index}{origin}: {self.n_rows} rows, {self.n_cols} columns>"


def _in_utc(moment: Any) -> datetime:
    plain: datetime = moment.to_pydatetime() if hasattr(moment, "to_pydatetime") else moment
    return plain.astimezone(UTC)


def _plain(value: Any) -> Any:
    """Turn the rows, arrays and missing values of data frame libraries into Python's own."""
    if value is None or isinstance(value, str):
        return value
    if hasattr(value, "as_py"):
        value = value.as_py()
    elif hasattr(value, "asDict"):
        value = value.asDict()
    elif hasattr(value, "_asdict"):
        value = value._asdict()
    if hasattr(value, "items"):
        return {key: _plain(item) for key, item in value.items()}
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return value if (value == value) is True else None  # NaN, NaT and NA differ from themselves
