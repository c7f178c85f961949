"""Write the output's Parquet files, in memory that does not grow with their size."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, suppress
from operator import attrgetter
from types import TracebackType
from typing import IO, Any, Protocol, Self

import pyarrow as pa
import pyarrow.parquet as pq

from tablejob.output.formats import conformed
from tablejob.storage.store import Store

# Larger groups pack hardly better, and leave the heap more scattered with each one written.
ROW_GROUP_BYTES = 3 << 20
# Few values repeat in the others, and nobody filters on their smallest and largest.
_CATEGORIES = ["source", "host", "media_type", "language", "detector", "reason", "kind", "status"]
_FILTERED = [*_CATEGORIES, "genuine", "score", "n_rows", "n_cols", "fetched_at"]


def as_batch(rows: Sequence[object], schema: pa.Schema) -> pa.RecordBatch:
    """Columns from objects that have an attribute for each."""
    columns = zip(*map(attrgetter(*schema.names), rows), strict=True) if rows else None
    return pa.RecordBatch.from_arrays(
        [pa.array(next(columns) if columns else [], field.type) for field in schema], schema=schema
    )


class Destination(Protocol):
    """A store, or anything else that takes files as one does."""

    def writing(self, name: str) -> AbstractContextManager[IO[bytes]]: ...


class ParquetWriter:
    """One Parquet file, which appears when the `with` block ends well.

    With no rows there is no file, unless `always`.
    """

    def __init__(
        self, store: Destination, name: str, schema: pa.Schema, always: bool = False
    ) -> None:
        self._store, self._name, self.schema, self._always = store, name, schema, always
        self._rows: list[object] = []
        self._weight = 0
        self._writer: pq.ParquetWriter | None = None
        self._open_file = ExitStack()

    def add(self, row: object, weight: int = 500) -> None:
        """Add an object that has an attribute for each column, and weighs about so many bytes."""
        self._rows.append(row)
        self._weight += weight
        if self._weight >= ROW_GROUP_BYTES:
            self.flush()

    def add_batch(self, batch: pa.RecordBatch | pa.Table) -> None:
        """Columns that the file lacks are left out, and those that the batch lacks are null."""
        if batch.num_rows:
            self._opened().write(conformed(batch, self.schema))

    def flush(self) -> None:
        rows, self._rows, self._weight = self._rows, [], 0
        if rows:
            self._opened().write(as_batch(rows, self.schema))

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        if error:
            with suppress(OSError):  # the first error is the one to tell
                self._open_file.__exit__(kind, error, traceback)
            return
        with self._open_file:
            self.flush()
            if self._always:
                self._opened()

    def _opened(self) -> pq.ParquetWriter:
        if not self._writer:
            file = self._open_file.enter_context(self._store.writing(self._name))
            self._writer = pq.ParquetWriter(
                file,
                self.schema,
                compression="zstd",
                use_dictionary=_CATEGORIES,
                write_statistics=_FILTERED,
            )
            self._open_file.callback(self._close)
        return self._writer

    def _close(self) -> None:
        assert self._writer
        try:
            self._writer.close()
        finally:
            self._writer.is_open = False  # or pyarrow tries again when it is collected


def parquet_bytes(
    rows: Sequence[Mapping[str, Any]], schema: pa.Schema, notes: Mapping[str, str] | None = None
) -> bytes:
    """A small file, with `notes` in its footer."""
    sink = pa.BufferOutputStream()
    with pq.ParquetWriter(sink, schema, compression="zstd", write_statistics=False) as writer:
        if rows:
            writer.write(pa.Table.from_pylist(list(rows), schema))
        writer.add_key_value_metadata(notes or {})
    return bytes(sink.getvalue())


def write_rows(
    store: Store, name: str, rows: Sequence[Mapping[str, Any]], schema: pa.Schema
) -> None:
    store.write(name, parquet_bytes(rows, schema))
