"""A copy of all marks in one file, so that 100,000 units do not cost 100,000 requests.

It is only a cache. A copy counts while the listing shows its mark with the same size and version.
"""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial

import pyarrow as pa
import pyarrow.parquet as pq

from tablejob.output.done_marks import DoneMark, mark_of, read_mark
from tablejob.output.ownership import EMPTY_FILE, MARK_INDEX, is_own_name
from tablejob.output.parquet import parquet_bytes
from tablejob.output.schema import INPUTS
from tablejob.output.summaries import Summary
from tablejob.storage.several import counting, in_order
from tablejob.storage.store import Entry, Store

_SCHEMA = pa.schema(
    {
        "name": pa.string(),
        "size": pa.int64(),
        "version": pa.string(),
        "rows": pa.list_(pa.struct(INPUTS)),
        "notes": pa.large_string(),
    }
)


class MarkIndex:
    def __init__(self, store: Store, quiet: bool = True) -> None:
        self._store, self._quiet = store, quiet
        self._known: dict[Entry, DoneMark] = {}
        self._is_saved = True

    def marks(self, listed: Iterable[Entry]) -> dict[str, DoneMark]:
        """The marks in these files. Only those that the index lacks are fetched."""
        files = sorted(entry for entry in listed if not entry.name.endswith(EMPTY_FILE))
        known = self._known or (self._load() if files else {})
        self._known = {entry: known[entry] for entry in files if entry in known}
        if missing := [entry for entry in files if entry not in known]:
            self._is_saved = False
            names = (entry.name for entry in missing)
            fetched = in_order(partial(read_mark, self._store), names, self._store.concurrency)
            shown = counting(fetched, "Reading inputs/", self._quiet, len(missing))
            self._known.update((e, mark) for e, mark in zip(missing, shown, strict=True) if mark)
        return {entry.name: self._known[entry] for entry in files if entry in self._known}

    def save(self) -> None:
        if not self._is_saved:
            rows = [
                {**entry._asdict(), "rows": mark.summaries, "notes": mark.notes()}
                for entry, mark in self._known.items()
            ]
            self._store.write(MARK_INDEX, parquet_bytes(rows, _SCHEMA))
            self._is_saved = True

    def _load(self) -> dict[Entry, DoneMark]:
        data = self._store.read(MARK_INDEX) or b""
        with suppress(pa.ArrowException, OSError):  # absent or damaged: the marks are still there
            copies = pq.ParquetFile(pa.BufferReader(data)).read(use_threads=False)
            if copies.schema == _SCHEMA:
                columns = zip(*(column.to_pylist() for column in copies.columns), strict=True)
                return {Entry(*entry): mark_of(rows, notes) for *entry, rows, notes in columns}
        return {}


def stored_summaries(store: Store, quiet: bool = True) -> list[Summary]:
    """All rows of inputs/."""
    listed = counting(store.files("inputs"), "Listing inputs/", quiet)
    marks = MarkIndex(store, quiet).marks(entry for entry in listed if is_own_name(entry.name))
    return [summary for mark in marks.values() for summary in mark.summaries]
