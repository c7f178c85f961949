"""Commit an attempt at a unit: its tables, its errors, and last its mark.

The first commit writes those three in place. A later one must not tear what stands, so it writes
them to _work/pending/ first; once the mark is there, anyone can finish moving them.
"""

import tempfile
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import IO

import pyarrow as pa
import pyarrow.compute as pc

from tablejob.output.done_marks import DoneMark, read_mark
from tablejob.output.formats import schema_of
from tablejob.output.parquet import ParquetWriter
from tablejob.output.parquet_reader import ParquetReader, reading_parquet
from tablejob.output.plans import Unit
from tablejob.output.summaries import Summary, with_effort_of
from tablejob.storage.disk import ranges_of
from tablejob.storage.store import Store
from tablejob.work.standing import may_replace

ROW_FOLDERS = ("tables", "errors")
_COPY_BYTES = 16 << 20


class Draft(ExitStack):
    """Files that are not committed yet, by their folder. A kill leaves none of them behind."""

    def __init__(self) -> None:
        super().__init__()
        self.files: dict[str, IO[bytes]] = {}

    @contextmanager
    def writing(self, name: str) -> Iterator[IO[bytes]]:
        try:
            file = self.files[name] = self.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
            yield file
            file.flush()
        except OSError as error:
            error.filename = error.filename or tempfile.gettempdir()
            raise

    @property
    def sizes(self) -> dict[str, int]:
        return {folder: ranges_of(file).size for folder, file in self.files.items()}


class Committed:
    """What a unit has in the output just now."""

    def __init__(self, store: Store, unit: Unit, format_version: int, keep: str) -> None:
        self._store, self._unit, self._format_version = store, unit, format_version
        finish_pending(store, unit)
        self._mark = read_mark(store, unit.file("inputs"))
        standing = self._mark.standing(self._sizes(), keep) if self._mark else []
        self.summaries = {summary["source"]: summary for summary in standing}

    def add(self, draft: Draft, attempts: Sequence[Summary]) -> set[str]:
        """Returns the sources whose attempts were not as complete as what they have already."""
        before = {row["source"]: row for row in self._mark.summaries} if self._mark else {}
        summaries, taken = dict(self.summaries), set()
        for new in attempts:
            source, old = new["source"], self.summaries.get(new["source"])
            if old and not may_replace(old, new):
                summaries[source] = with_effort_of(old, new)
            else:
                summaries[source] = with_effort_of(new, before.get(source))
                taken.add(source)
        rows = [summaries[source] for source in self._unit.sources if source in summaries]
        if not self._mark:
            self._commit_first(draft, rows)
        elif taken:
            self._replace(draft, taken, rows)
        else:
            self._write_mark(self._unit.file("inputs"), rows, self._sizes())
        return {summary["source"] for summary in attempts} - taken

    def _commit_first(self, draft: Draft, rows: list[Summary]) -> None:
        for folder in ROW_FOLDERS:
            # An attempt that was killed may have left rows, and not every role may delete.
            if folder not in draft.files and self._store.stat(self._unit.file(folder)):
                with ParquetWriter(draft, folder, self._schema(folder), always=True):
                    pass
            if folder in draft.files:
                self._store.put(self._unit.file(folder), draft.files[folder])
        self._write_mark(self._unit.file("inputs"), rows, draft.sizes)

    def _replace(self, draft: Draft, taken: set[str], rows: list[Summary]) -> None:
        sizes, kept = self._sizes(), self.summaries.keys() - taken
        with Draft() as merged:
            for folder in ROW_FOLDERS:
                name, schema = self._unit.file(folder), self._schema(folder)
                with ParquetWriter(merged, folder, schema, always=folder in sizes) as writer:
                    if folder in sizes and self._holds(folder, kept):
                        with reading_parquet(self._store, name, sizes[folder]) as old:
                            _copy_rows(old, kept, writer)
                    if folder in draft.files:
                        new = ParquetReader(ranges_of(draft.files[folder]), name)
                        _copy_rows(new, taken, writer)
            for folder, file in merged.files.items():
                self._store.put(self._unit.pending_file(folder), file)
            self._write_mark(self._unit.pending_file("inputs"), rows, merged.sizes)
        finish_pending(self._store, self._unit)

    def _holds(self, folder: str, sources: Collection[str]) -> bool:
        """A file of errors/ that is not the one committed may not even open."""
        summaries = [self.summaries[source] for source in sources]
        if folder == "errors":
            return any(row["errors"] and not row.get("lost_errors") for row in summaries)
        return bool(summaries)

    def _write_mark(self, name: str, rows: list[Summary], sizes: dict[str, int]) -> None:
        self._store.write(
            name, DoneMark(rows, list(self._unit), sizes).packed(self._format_version)
        )

    def _sizes(self) -> dict[str, int]:
        entries = {folder: self._store.stat(self._unit.file(folder)) for folder in ROW_FOLDERS}
        return {folder: entry.size for folder, entry in entries.items() if entry}

    def _schema(self, folder: str) -> pa.Schema:
        return schema_of(folder, self._format_version)


def finish_pending(store: Store, unit: Unit) -> None:
    """Safe to repeat, and to interrupt anywhere."""
    if mark := read_mark(store, unit.pending_file("inputs")):
        folders = [*(mark.sizes or ()), "inputs"]
        for folder in folders:
            with (
                store.ranges(unit.pending_file(folder)) as old,
                store.writing(unit.file(folder)) as new,
            ):
                for start in range(0, old.size, _COPY_BYTES):
                    new.write(old.read(start, min(start + _COPY_BYTES, old.size)))
        for folder in reversed(folders):
            store.discard(unit.pending_file(folder))


def _copy_rows(reader: ParquetReader, sources: Collection[str], writer: ParquetWriter) -> None:
    wanted = pa.array(list(sources), pa.string())
    for rows in reader.groups(writer.schema):
        writer.add_batch(rows.filter(pc.is_in(rows["source"], wanted)))
