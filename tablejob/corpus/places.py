"""A `place` is one number: a file's position in a list, and a row's in that file."""

from collections.abc import Iterable, Iterator
from itertools import groupby

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

ROW_BITS = 32


def places_of(file_number: int, rows: range) -> NDArray[np.int64]:
    return np.arange(rows.start, rows.stop, dtype=np.int64) + (file_number << ROW_BITS)


def rows_at(places: pa.ChunkedArray) -> NDArray[np.int64]:
    return np.asarray(places, np.int64) % (1 << ROW_BITS)


def by_file(batches: Iterable[pa.RecordBatch]) -> Iterator[tuple[int, pa.Table]]:
    """Rows that are sorted by `place`, regrouped so that each file is opened once."""

    def pieces() -> Iterator[tuple[int, pa.RecordBatch]]:
        for batch in batches:
            numbers = batch["place"].to_numpy() >> ROW_BITS
            found = np.unique(numbers, return_index=True, return_counts=True)
            for number, start, count in zip(*found, strict=True):
                yield int(number), batch.slice(start, count)

    for number, group in groupby(pieces(), key=lambda piece: piece[0]):
        yield number, pa.Table.from_batches(batch for _, batch in group)
