"""One file of tables/, read a row group at a time, and only in the columns that are wanted."""

from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeAlias

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from tablejob.errors import TablejobError
from tablejob.output.parquet import ParquetWriter
from tablejob.output.parquet_reader import ParquetReader, reading_parquet
from tablejob.output.schema import TABLES
from tablejob.settings import MIB
from tablejob.storage.store import Store

# Names of the columns of tables/, or a schema, which may also have a user's own.
Columns: TypeAlias = Iterable[str] | pa.Schema

_ROW_GROUP_BYTES = 16 * MIB


class TablesFile(NamedTuple):
    store: Store
    name: str
    size: int
    version: str

    @property
    def address(self) -> str:
        return f"{self.store.address}/{self.name}"

    def row_groups(self) -> Iterator["RowGroup"]:
        """Each can be read until the next is asked for."""
        with _reading(self), reading_parquet(self.store, self.name, self.size) as parquet:
            start = 0
            for number in range(parquet.metadata.num_row_groups):
                rows = parquet.metadata.row_group(number).num_rows
                if rows:
                    yield RowGroup(self, parquet, number, range(start, start + rows))
                start += rows

    def groups_with(
        self, rows: NDArray[np.int64]
    ) -> Iterator[tuple["RowGroup", NDArray[np.int64]]]:
        """The groups that hold rows with these ascending numbers, and their positions in it."""
        for group in self.row_groups() if len(rows) else ():
            first, end = np.searchsorted(rows, (group.rows.start, group.rows.stop))
            if first < end:
                yield group, rows[first:end] - group.rows.start

    def take(self, rows: NDArray[np.int64], columns: Columns) -> Iterator[pa.Table]:
        return (group.read(columns).take(at) for group, at in self.groups_with(rows))


class RowGroup(NamedTuple):
    file: TablesFile
    parquet: ParquetReader
    number: int
    rows: range

    def bytes_a_row(self, columns: Container[str] | None = None) -> int:
        """What these columns, or all, take as they are stored."""
        group = self.parquet.metadata.row_group(self.number)
        chunks = map(group.column, range(group.num_columns))
        size: int = sum(
            chunk.total_compressed_size
            for chunk in chunks
            if columns is None or chunk.path_in_schema.partition(".")[0] in columns
        )
        return size // len(self.rows) + 1

    def read(self, columns: Columns) -> pa.Table:
        """A column that the file lacks is null."""
        schema = (
            columns if isinstance(columns, pa.Schema) else pa.schema(map(TABLES.field, columns))
        )
        with _reading(self.file):
            return self.parquet.read(self.number, schema)


def write_in_row_groups(writer: ParquetWriter, parts: Iterable[pa.Table]) -> None:
    """Small parts are joined and large ones cut, since a reader holds a row group at a time."""
    group: list[pa.Table] = []
    size = 0.0
    for part in filter(len, parts):
        bytes_a_row = part.nbytes / len(part) + 1
        step = int(_ROW_GROUP_BYTES / bytes_a_row) + 1
        for start in range(0, len(part), step):
            group.append(part.slice(start, step))
            if (size := size + len(group[-1]) * bytes_a_row) >= _ROW_GROUP_BYTES:
                writer.add_batch(pa.concat_tables(group))
                group, size = [], 0
    if group:
        writer.add_batch(pa.concat_tables(group))


@contextmanager
def _reading(file: TablesFile) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise TablejobError(f"Cannot read {file.address}: {error.strerror}.") from None
