"""A unit's mark: its rows of inputs/, written last, which say that the unit is committed.

What a resume needs beyond those columns stands in the file's footer, in every format version.
"""

import json
from collections.abc import Mapping
from io import BytesIO
from typing import Any, NamedTuple

from tablejob.output.formats import schema_of
from tablejob.output.parquet import parquet_bytes
from tablejob.output.parquet_reader import ParquetReader
from tablejob.output.schema import INPUTS
from tablejob.output.summaries import Summary
from tablejob.storage.disk import ranges_of
from tablejob.storage.store import Store

_NOTES = "tablejob"
_COLUMNS = frozenset(INPUTS.names)


class DoneMark(NamedTuple):
    """The first release wrote only `summaries`."""

    summaries: list[Summary]
    # The unit as its plan has it, and the sizes of its files in tables/ and errors/.
    unit: list[Any] | None = None
    sizes: dict[str, int] | None = None
    # Of an input that was read in parts: their marks, each as a list.
    parts: list[list[Any]] | None = None

    def standing(self, found: Mapping[str, int], keep: str) -> list[Summary]:
        """The summaries whose rows are still there, given the sizes of the files `found`."""
        written = ("genuine_tables", "rejections") if keep == "all" else ("genuine_tables",)
        if self._has_lost("tables", found, any(s[n] for s in self.summaries for n in written)):
            return []
        if self._has_lost("errors", found, any(s["errors"] for s in self.summaries)):
            return [{**s, "lost_errors": True} if s["errors"] else s for s in self.summaries]
        return self.summaries

    def _has_lost(self, folder: str, found: Mapping[str, int], has_rows: bool) -> bool:
        if self.sizes is None:
            return has_rows and folder not in found
        return self.sizes.get(folder) != found.get(folder)

    def notes(self) -> str:
        """All that the columns of inputs/ do not hold."""
        beyond = [{name: row[name] for name in row.keys() - _COLUMNS} for row in self.summaries]
        return json.dumps(self._replace(summaries=beyond)._asdict(), sort_keys=True)

    def packed(self, format_version: int) -> bytes:
        schema = schema_of("inputs", format_version)
        return parquet_bytes(self.summaries, schema, {_NOTES: self.notes()})


def mark_of(rows: list[Summary], notes: str | bytes | None) -> DoneMark:
    if not notes:
        return DoneMark(rows)
    noted = json.loads(notes)
    summaries = [row | beyond for row, beyond in zip(rows, noted["summaries"], strict=True)]
    return DoneMark(summaries, noted["unit"], noted["sizes"], noted["parts"])


def read_mark(store: Store, name: str) -> DoneMark | None:
    if not (data := store.read(name)):
        return None
    reader = ParquetReader(ranges_of(BytesIO(data)), f"{store.address}/{name}")
    rows = [row for group in reader.groups(INPUTS) for row in group.to_pylist()]
    return mark_of(rows, (reader.metadata.metadata or {}).get(_NOTES.encode()))
