"""What an export is to hold, and in which form."""

from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from tablejob.corpus.export.splits import Splits
from tablejob.corpus.filters import Filters
from tablejob.corpus.stored import Corpus
from tablejob.errors import UsageError
from tablejob.output.formats import schema_of
from tablejob.output.schema import TABLES
from tablejob.settings import checked, suggestion

FORMATS = ("csv", "jsonl", "parquet")
NEWEST_FORMAT_VERSION = 2
MARKDOWN = pa.field("markdown", pa.string())
UNSPLIT = "train"

_INDEXED = (
    *("table_id", "title", "kind", "language", "n_rows", "n_cols", "genuine", "score", "copies"),
    *("url", "host", "fetched_at", "robots", "source", "table_index", "sheet", "cell_range"),
)
# What the tidy view takes the place of.
_OF_THE_GRID = (
    *("cells", "spans", "links", "html"),
    *("row_roles", "header_columns", "sideways", "columns", "label_links"),
)


def is_sharded(form: str | None, is_split: bool) -> bool:
    """Whether an export's rows are in data/, and not in one file."""
    return form == "parquet" or (form == "jsonl" and is_split)


@dataclass(frozen=True, kw_only=True)
class ExportRequest:
    form: str
    filters: Filters
    tidy: bool = False
    bom: bool = False
    columns: tuple[str, ...] | None = None
    max_per_host: int | None = None
    sample: int | None = None
    seed: int = 0
    splits: Splits | None = None

    def __post_init__(self) -> None:
        if self.bom and self.form != "csv":
            raise UsageError("--bom goes with --format csv.")
        checked("--max-per-host", int | None, {"least": 1}, self.max_per_host)
        checked("--sample", int | None, {"least": 1}, self.sample)

    @property
    def format_version(self) -> int:
        """1 for the files that the first release wrote, which hold a corpus as it is stored."""
        is_new = self.form == "parquet" or self.tidy or self.columns or self.splits
        return NEWEST_FORMAT_VERSION if is_new else 1

    @property
    def has_card(self) -> bool:
        return self.form != "csv" and self.format_version > 1

    @property
    def is_sharded(self) -> bool:
        return is_sharded(self.form, self.splits is not None)

    def schema_for(self, corpus: Corpus) -> pa.Schema:
        """The columns of the rows, or for CSV of the index."""
        known = {field.name: field for field in (*TABLES, MARKDOWN, *corpus.own_columns)}
        names = self.columns or (*self._usual_columns(corpus), *corpus.own_columns.names)
        for name in names:
            if name not in known:
                raise UsageError(f"There is no column {name!r}{suggestion(name, known)}.")
        beside = ["tidy"] if self.tidy and self.form != "csv" else []
        return pa.schema(known[name] for name in dict.fromkeys([*names, *beside]))

    def described(self) -> dict[str, Any]:
        """What was asked for beside the format and the filters, for JSON."""
        is_drawn = self.sample or self.max_per_host
        asked = {
            "tidy": self.tidy or None,
            "columns": self.columns,
            "max_per_host": self.max_per_host,
            "sample": self.sample,
            "seed": self.seed if is_drawn else None,
            "split": self.splits and self.splits.weights,
        }
        return {name: value for name, value in asked.items() if value is not None}

    def _usual_columns(self, corpus: Corpus) -> list[str]:
        if self.form == "csv":
            return list(_INDEXED)
        if self.format_version == 1:
            return list(schema_of("tables", corpus.metrics["format_version"]).names)
        left_out = _OF_THE_GRID if self.tidy else ["html"] if self.form == "parquet" else []
        beside = [MARKDOWN.name] if self.form == "parquet" else []
        return [*(name for name in TABLES.names if name not in left_out), *beside]
