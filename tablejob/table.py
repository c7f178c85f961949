"""The table that HTML pages and spreadsheets both give, and that the output stores."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields
from datetime import UTC, datetime
from itertools import chain
from typing import TYPE_CHECKING, Any, Self

import pyarrow as pa

from tablejob.core.column_values import Column, DataCell, LabelLink, Link, Span
from tablejob.errors import UsageError
from tablejob.pipeline.arrow import as_arrow
from tablejob.pipeline.stored_tables import described_again
from tablejob.structure import conversions, labels, markdown
from tablejob.structure.described import Described
from tablejob.structure.rereading import Known
from tablejob.tidy.view import Tidy

if TYPE_CHECKING:
    import pandas as pd

_TEXT_SIGNALS = ("text_language", "empty_share", "numeric_share", "personal_data")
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
    text_language: str | None = None
    empty_share: float | None = None
    numeric_share: float | None = None
    boilerplate: str | None = None
    personal_data: list[str] | None = None
    license: str | None = None
    published_at: datetime | None = None
    modified_at: datetime | None = None
    _tidy: Tidy | None = None  # as it is stored
    _again: "Table | None" = field(default=None, init=False, compare=False)

    @property
    def tidy(self) -> Tidy:
        """The table that the author meant. Where none is stored, it is worked out on request."""
        return self._tidy or self._worked_out().tidy

    @property
    def n_rows(self) -> int:
        return len(self.cells)

    @property
    def n_cols(self) -> int:
        return len(self.cells[0]) if self.cells else 0

    @classmethod
    def from_row(cls, row: Mapping[str, Any]) -> Self:
        """Rebuild a table from a row of tables/, from pyarrow, pandas, Polars, DuckDB or Spark."""
        return cls.from_values(_plain(row))

    @classmethod
    def from_values(cls, values: Mapping[str, Any]) -> Self:
        """The same, from a row that holds only Python's own lists, dicts and values."""
        if values.get("cells") is None:
            raise UsageError("The row has no column `cells`, which a table needs.")
        known = {item.name: values[item.name] for item in fields(cls) if item.name in values}
        for name, record in _RECORDS.items():
            if known.get(name) is not None:
                known[name] = [record(**item) for item in known[name]]
        for name in ("record_offset", "record_length", "header_columns"):
            if known.get(name) is not None:  # pandas makes floats of integers beside nulls
                known[name] = int(known[name])
        for name in ("fetched_at", "published_at", "modified_at"):
            if isinstance(known.get(name), datetime):  # Spark gives local time, with no zone
                known[name] = _in_utc(known[name])
        if values.get("tidy") is not None:
            known["_tidy"] = Tidy.from_values(values["tidy"])
        return cls(**known)

    def to_row(self) -> dict[str, Any]:
        """The table as a row of tables/, in plain values."""
        stored = {
            item.name.lstrip("_"): getattr(self, item.name) for item in fields(self) if item.init
        }
        row: dict[str, Any] = _plain({**stored, "n_rows": self.n_rows, "n_cols": self.n_cols})
        return row

    def to_pandas(self, *, typed: bool = True, turn: bool = True) -> "pd.DataFrame":
        """The columns of `to_arrow` as a DataFrame. Its `attrs` hold title, notes and units."""
        return conversions.to_pandas(self._described(), self._known(), typed, turn)

    def to_arrow(self, *, typed: bool = True, turn: bool = True) -> pa.Table:
        """The rows of data, in named and typed columns.

        A value that does not fit its column's type is null there, and stands as written in a
        further column, "NAME (text)". With `typed=False` every value stays the string that it was.
        A sideways table is turned, so that its attributes are the columns, unless `turn=False`.
        """
        return conversions.to_arrow(self._described(), self._known(), typed, turn)

    def to_markdown(self) -> str:
        """The header, the data and the section headings, as a GitHub Flavored Markdown table."""
        return markdown.to_markdown(self._described())

    def data_cells(self) -> list[DataCell]:
        """One record for each data cell that is not empty, with its labels."""
        return list(labels.data_cells(self._described()))

    def _described(self) -> Described:
        """A table that has no structure yet is judged on the way."""
        judged = self._worked_out() if self.row_roles is None or self.columns is None else self
        own = {name: getattr(judged, name) for name in Described._fields}
        own.update({name: own[name] or [] for name in ("label_links", "notes")})
        own.update(cells=self.cells, spans=self.spans, header_columns=own["header_columns"] or 0)
        return Described(**own)

    def _known(self) -> Known:
        return Known(self._tidy_pairs(), self.sheet is not None)

    def _tidy_pairs(self) -> Iterator[tuple[str, str | None]]:
        tidy, is_turned = self.tidy, (self if self._tidy else self._worked_out()).sideways
        records = map(zip, tidy.texts, tidy.values)
        yield from chain.from_iterable(zip(*records, strict=True) if is_turned else records)

    def _worked_out(self) -> "Table":
        if self._again is None or self._again.cells != self.cells:
            (self._again,) = as_tables([described_again(self.to_row())])
            self._again.cells = [list(row) for row in self.cells]
        return self._again

    def __repr__(self) -> str:
        place = self.url or self.source
        origin = f" of {place}" if place else ""
        return f"<Table {self.table_index}{origin}: {self.n_rows} rows, {self.n_cols} columns>"


def as_tables(results: Iterable[object]) -> list[Table]:
    """The tables among the pipeline's results."""
    return tables_in(as_arrow(results))


def tables_in(batch: pa.RecordBatch) -> list[Table]:
    return [Table.from_values(row) for row in batch.to_pylist()]


def worked_out_signals(table: Table) -> dict[str, Any]:
    """Those that need nothing but a table's own row, for one that was stored without them."""
    return {name: getattr(table._worked_out(), name) for name in _TEXT_SIGNALS}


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
