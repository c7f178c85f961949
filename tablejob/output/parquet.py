"""Write and read the output's Parquet files, in memory that does not grow with their size."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from operator import attrgetter
from types import TracebackType
from typing import Any, Self

import pyarrow as pa
import pyarrow.parquet as pq

from tablejob.output.store import Store

# Larger groups pack hardly better, and leave the heap more scattered with each one written.
_ROW_GROUP_BYTES = 3 << 20
# Few values repeat in the others, and nobody filters on their smallest and largest.
_CATEGORIES = ["source", "host", "media_type", "language", "detector", "reason", "kind", "status"]
_FILTERED = [*_CATEGORIES, "genuine", "score", "n_rows", "n_cols", "fetched_at"]


def as_batch(rows: Sequence[object], schema: pa.Schema) -> pa.RecordBatch:
    """Columns from objects that have an attribute for each."""
    columns = zip(*map(attrgetter(*schema.names), rows), strict=True) if rows else None
    return pa.RecordBatch.from_arrays(
        [pa.array(next(columns) if columns else [], field.type) for field in schema], schema=schema
    )


class ParquetWriter:
    """One Parquet file, which appears when the `with` block ends well.

    With no rows there is no file, unless `always`; an older one of the name is then removed.
    """

    def __init__(self, store: Store, name: str, schema: pa.Schema, always: bool = False) -> None:
        self._store, self._name, self._schema, self._always = store, name, schema, always
        self._rows: list[object] = []
        self._weight = 0
        self._writer: pq.ParquetWriter | None = None
        self._open_file = ExitStack()

    def add(self, row: object, weight: int = 500) -> None:
        """Add an object that has an attribute for each column, and weighs about so many bytes."""
        self._rows.append(row)
        self._weight += weight
        if self._weight >= _ROW_GROUP_BYTES:
            self.flush()

    def add_batch(self, batch: pa.RecordBatch | pa.Table) -> None:
        if batch.num_rows:
            self._opened().write(batch.cast(self._schema))

    def flush(self) -> None:
        rows, self._rows, self._weight = self._rows, [], 0
        if rows:
            self._opened().write(as_batch(rows, self._schema))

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
            elif not self._writer:
                self._store.remove(self._name)

    def _opened(self) -> pq.ParquetWriter:
        if not self._writer:
            file = self._open_file.enter_context(self._store.writing(self._name))
            self._writer = pq.ParquetWriter(
                file,
                self._schema,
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


def write_rows(
    store: Store, name: str, rows: Sequence[Mapping[str, Any]], schema: pa.Schema
) -> None:
    with ParquetWriter(store, name, schema, always=True) as writer:
        writer.add_batch(pa.Table.from_pylist(list(rows), schema))


def read_batches(
    store: Store, name: str, columns: Sequence[str] | None = None, rows: int = 512
) -> Iterator[pa.RecordBatch]:
    """A file's rows in batches; none if there is no such file."""
    try:
        file = store.open(name)
    except FileNotFoundError:
        return
    with file:
        try:
            yield from pq.ParquetFile(file).iter_batches(rows, columns=columns, use_threads=False)
        except pa.ArrowInvalid as error:
            raise OSError(None, f"{name} is damaged ({error})") from None


def read_rows(store: Store, name: str) -> list[dict[str, Any]]:
    return [row for batch in read_batches(store, name) for row in batch.to_pylist()]


def parquet_files(store: Store, folder: str) -> list[str]:
    return [name for name in store.names(folder) if name.endswith(".parquet")]
