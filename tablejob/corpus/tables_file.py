"""One file of tables/, read a row group at a time, and only in the columns that are wanted."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import pyarrow as pa

from tablejob.errors import TablejobError
from tablejob.output.parquet_reader import ParquetReader, reading_parquet
from tablejob.output.schema import TABLES
from tablejob.storage.store import Store


class TablesFile(NamedTuple):
    store: Store
    name: str
    size: int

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

    def take(self, rows: Sequence[int], columns: Sequence[str]) -> Iterator[pa.Table]:
        """The rows with these ascending numbers. Row groups without any are not read."""
        for group in self.row_groups() if rows else ():
            start, stop = group.rows.start, group.rows.stop
            if wanted := rows[bisect_left(rows, start) : bisect_left(rows, stop)]:
                yield group.read(columns).take([row - start for row in wanted])


class RowGroup(NamedTuple):
    file: TablesFile
    parquet: ParquetReader
    number: int
    rows: range

    @property
    def stored_bytes(self) -> int:
        group = self.parquet.metadata.row_group(self.number)
        return sum(group.column(at).total_compressed_size for at in range(group.num_columns))

    def read(self, columns: Sequence[str]) -> pa.Table:
        """A column that is newer than the file is null."""
        with _reading(self.file):
            return self.parquet.read(self.number, pa.schema(map(TABLES.field, columns)))


@contextmanager
def _reading(file: TablesFile) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise TablejobError(f"Cannot read {file.address}: {error.strerror}.") from None
