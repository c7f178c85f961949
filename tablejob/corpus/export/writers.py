"""The second pass of an export: write one shard. This is all that a task of Spark does."""

import codecs
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import takewhile
from typing import IO, Any, NamedTuple, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from tablejob.corpus.export.as_text import as_text, json_line
from tablejob.corpus.export.destination import CSV_FOLDER, write_small
from tablejob.corpus.export.request import MARKDOWN, ExportRequest
from tablejob.corpus.export.shards import Shard
from tablejob.corpus.safe_csv import csv_line
from tablejob.corpus.tables_file import RowGroup, write_in_row_groups
from tablejob.corpus.worked_out import FROM_THE_ROW, completed
from tablejob.errors import TablejobError
from tablejob.output.folder import failures_as
from tablejob.output.parquet import ParquetWriter
from tablejob.output.schema import TABLES
from tablejob.storage.several import in_order
from tablejob.storage.store import Store
from tablejob.tidy.view import Tidy

# For each column that the card sums up, how many tables have each value.
Census: TypeAlias = dict[str, Counter[str | None]]

_IN_THE_CARD = ("license", "language", "kind")
_FILES_A_FOLDER = 1000
_ROWS_AT_ONCE = 64


class Assignment(NamedTuple):
    """A shard and its file. Only the one that `leads` starts with a header."""

    shard: Shard
    name: str
    leads: bool


class ShardWriter:
    def __init__(
        self, store: Store, request: ExportRequest, schema: pa.Schema, own_markdown: bool
    ) -> None:
        self.store, self.request, self.schema = store, request, schema
        self._makes_markdown = MARKDOWN.name in schema.names and not own_markdown
        needed = [
            *(_IN_THE_CARD if request.has_card else ()),
            *(["tidy"] if request.tidy or self._makes_markdown else ()),
            *(["cells"] if request.form == "csv" and not request.tidy else ()),
            "row_roles",
        ]
        fields = {field.name: field for field in (*schema, *map(TABLES.field, needed))}
        self.stored = pa.schema(fields.values())

    def __call__(self, assignment: Assignment) -> Census:
        census: Census = defaultdict(Counter)
        parts = self._parts(assignment.shard, census)
        with failures_as(TablejobError, f"Cannot write to {self.store.address}"):
            if self.request.form == "parquet":
                with ParquetWriter(self.store, assignment.name, self.schema, always=True) as writer:
                    write_in_row_groups(writer, (part.select(self.schema.names) for part in parts))
            else:
                with self.store.writing(assignment.name) as file:
                    self._write_text(assignment, parts, file)
        return census

    def _parts(self, shard: Shard, census: Census) -> Iterator[pa.Table]:
        for file, choice, part in shard.stretches:
            for group, rows in file.groups_with(choice.rows[part]):
                tables = self._read(group, rows)
                for name in _IN_THE_CARD if self.request.has_card else ():
                    census[name].update(tables[name].to_pylist())
                yield tables

    def _read(self, group: RowGroup, rows: NDArray[np.int64]) -> pa.Table:
        tables = group.read(self.stored).take(rows)
        if self.request.format_version == 1:
            return tables
        tables = completed(group, rows, tables)
        if self._makes_markdown:
            tidies = (row["tidy"] for row in _rows([tables.select(["tidy"])]))
            texts = pa.array([Tidy.from_values(tidy).to_markdown() for tidy in tidies], pa.string())
            tables = tables.set_column(tables.column_names.index(MARKDOWN.name), MARKDOWN, texts)
        return tables if self.request.tidy else _null_without_structure(tables)

    def _write_text(
        self, assignment: Assignment, parts: Iterable[pa.Table], file: IO[bytes]
    ) -> None:
        if self.request.form == "jsonl":
            rows = _rows(part.select(self.schema.names) for part in parts)
            file.writelines(json_line(row).encode() for row in rows)
            return
        if assignment.leads:
            split = ["split"] if self.request.splits else []
            file.write(self._csv([["file", *self.schema.names, "header_rows", *split]]))
        files = self._csv_files(assignment.shard, _rows(parts), file)
        for _ in in_order(partial(write_small, self.store), files, self.store.concurrency):
            pass

    def _csv_files(
        self, shard: Shard, rows: Iterable[dict[str, Any]], index: IO[bytes]
    ) -> Iterator[tuple[str, bytes]]:
        split = [shard.split] if self.request.splits else []
        for number, row in enumerate(rows, shard.first):
            name = "/".join([CSV_FOLDER, *split, f"{number // _FILES_A_FOLDER:04}/{number:07}.csv"])
            if self.request.tidy:
                names = [field["name"] for field in row["tidy"]["fields"]]
                grid, header_rows = [names, *row["tidy"]["texts"]], "0"
            else:
                grid, header_rows = row["cells"], _header_rows(row["row_roles"])
            values = (as_text(row[column]) for column in self.schema.names)
            index.write(csv_line([name, *values, header_rows, *split]).encode())
            yield name, self._csv(grid)

    def _csv(self, grid: Iterable[Iterable[str]]) -> bytes:
        return codecs.BOM_UTF8 * self.request.bom + "".join(map(csv_line, grid)).encode()


def _rows(parts: Iterable[pa.Table]) -> Iterator[dict[str, Any]]:
    for part in parts:
        for batch in part.to_batches(_ROWS_AT_ONCE):
            yield from batch.to_pylist()


def _null_without_structure(tables: pa.Table) -> pa.Table:
    """As in a corpus of format 2, where a rejected table has no tidy view and no signals."""
    if not tables["row_roles"].null_count:
        return tables
    described = pc.if_else(tables["row_roles"].is_valid(), np.arange(len(tables)), None)
    for at, name in enumerate(tables.column_names):
        if name in FROM_THE_ROW:
            tables = tables.set_column(at, name, tables[name].take(described))
    return tables


def _header_rows(roles: list[str] | None) -> str:
    """The numbers of the header rows above the first data, such as `1 2` under a title row."""
    above = takewhile(lambda role: role != "D", roles or ())
    return " ".join(str(number) for number, role in enumerate(above) if role == "H")
