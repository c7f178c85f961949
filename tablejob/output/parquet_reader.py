"""Read Parquet by ranges: the footer, and then only the columns that are wanted."""

import io
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from tablejob.errors import DamagedFile
from tablejob.output.formats import conformed
from tablejob.storage.store import Entry, Ranges, Store

# Holds the footer of a small file. pyarrow itself would take 64 KiB of each.
_TAIL_BYTES = 12 << 10
# A large file's footer is about this much smaller than the file, up to a point.
_TAIL_SHARE, _LONGEST_TAIL_BYTES = 10_000, 128 << 10
_TRAILER_BYTES = 8
_BATCH_ROWS = 100_000
# Fetching a gap this small is cheaper than another request.
_GAP_BYTES = 1 << 10


class ParquetReader:
    """Every failure is an `OSError` that names the file."""

    def __init__(self, ranges: Ranges, address: str) -> None:
        self._address = address
        self._file = _Fetched(ranges)
        with _damage_of(address):
            metadata = pq.read_metadata(pa.BufferReader(self._file.footer()))
            self._parquet = pq.ParquetFile(self._file, metadata=metadata, pre_buffer=False)
        self.metadata = metadata
        self._tops = [path[0] for path in self._parquet.reader.column_paths]

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(self._tops))

    def read(self, group: int, schema: pa.Schema) -> pa.Table:
        """One row group. A column that is newer than the file is null."""
        with _damage_of(self._address):
            stored = self._fetch(group, schema.names)
            found = self._parquet.read_row_group(group, stored, use_threads=False)
            self._file.fetch([])
            return conformed(found, schema)

    def groups(self, schema: pa.Schema) -> Iterator[pa.Table]:
        return (self.read(group, schema) for group in range(self.metadata.num_row_groups))

    def batches(self, group: int, names: Collection[str]) -> Iterator[pa.RecordBatch]:
        """Those of the columns that the file has, for a row group too large to unpack at once."""
        with _damage_of(self._address):
            stored = self._fetch(group, names)
            yield from self._parquet.iter_batches(_BATCH_ROWS, [group], stored, use_threads=False)
            self._file.fetch([])

    def bounds(self, group: int, name: str) -> tuple[bytes, bytes] | None:
        """No text of the column lies outside these. None if the file does not say."""
        if name not in self._tops:
            return None
        told = self.metadata.row_group(group).column(self._tops.index(name)).statistics
        return (told.min_raw, told.max_raw) if told and told.has_min_max else None

    def _fetch(self, group: int, names: Collection[str]) -> list[str]:
        chunks, wanted = self.metadata.row_group(group), set(names)
        numbers = (number for number, top in enumerate(self._tops) if top in wanted)
        self._file.fetch([_range_of(chunks.column(number)) for number in numbers])
        return [name for name in self.columns if name in wanted]


@contextmanager
def reading_parquet(store: Store, name: str, size: int | None = None) -> Iterator[ParquetReader]:
    with store.ranges(name, size) as ranges:
        yield ParquetReader(ranges, f"{store.address}/{name}")


def read_groups(store: Store, file: Entry, schema: pa.Schema) -> Iterator[pa.Table]:
    with reading_parquet(store, file.name, file.size) as reader:
        yield from reader.groups(schema)


def parquet_files(store: Store, folder: str) -> list[Entry]:
    return sorted(entry for entry in store.files(folder) if entry.name.endswith(".parquet"))


def _range_of(chunk: Any) -> tuple[int, int]:
    start = chunk.dictionary_page_offset if chunk.has_dictionary_page else chunk.data_page_offset
    return start, start + chunk.total_compressed_size


@contextmanager
def _damage_of(address: str) -> Iterator[None]:
    try:
        yield
    except (OSError, pa.ArrowException) as error:
        if getattr(error, "strerror", None):  # the store's own failure
            raise
        raise DamagedFile.at(address, error) from None


class _Fetched(io.RawIOBase):
    """The file that pyarrow sees. Neighbouring ranges are fetched ahead, as one."""

    def __init__(self, ranges: Ranges) -> None:
        self._ranges = ranges
        self._position = 0
        self._pieces: list[tuple[int, bytes]] = []

    def footer(self) -> bytes:
        size = self._ranges.size
        guess = max(min(size // _TAIL_SHARE, _LONGEST_TAIL_BYTES), _TAIL_BYTES)
        tail = self._ranges.read(max(size - guess, 0), size) if size else b""
        length = int.from_bytes(tail[-_TRAILER_BYTES:-4], "little") + _TRAILER_BYTES
        if tail.endswith(b"PAR1") and len(tail) < length <= size:
            return self._ranges.read(size - length, size - len(tail)) + tail
        return tail

    def fetch(self, wanted: Sequence[tuple[int, int]]) -> None:
        joined: list[list[int]] = []
        for start, end in sorted(wanted):
            if joined and start - joined[-1][1] <= _GAP_BYTES:
                joined[-1][1] = end
            else:
                joined.append([start, end])
        self._pieces = [(start, self._ranges.read(start, end)) for start, end in joined]

    def readable(self) -> bool:
        return True

    def read(self, size: int = -1) -> bytes:
        start, end = self._position, min(self._position + size, self._ranges.size)
        self._position = end
        for at, piece in self._pieces:
            if at <= start and end <= at + len(piece):
                return piece[start - at : end - at]
        return self._ranges.read(start, end) if start < end else b""

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = offset + (0, self._position, self._ranges.size)[whence]
        return self._position
