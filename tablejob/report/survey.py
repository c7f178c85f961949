"""One bounded pass over tables/: counts for the charts, and a draw for the gallery."""

import heapq
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from itertools import chain, islice, zip_longest
from typing import Any, NamedTuple

import pyarrow as pa

from tablejob.corpus.tables_file import TablesFile
from tablejob.output.schema import TABLES
from tablejob.storage.several import in_order
from tablejob.table import Table

# Past either, the charts rest on a sample of the files, and say so.
_MOST_FILES = 250
_MOST_TABLES = 1_000_000
_CHARTED = ("n_rows", "n_cols", "kind", "language", "host", "copies")
_SHOWN = [name for name in TABLES.names if name not in ("html", "links", "label_links")]
_FIRST_ROWS, _LAST_ROWS = 7, 2  # notes stand at the end


class Excerpt(NamedTuple):
    """A table whose `cells` and `row_roles` hold only the rows numbered in `stretches`."""

    table: Table
    stretches: list[range]

    @property
    def n_rows(self) -> int:
        return self.stretches[-1].stop


class _Ticket(NamedTuple):
    file: TablesFile
    row: int


class Survey:
    """`counts` has, for each charted column, how many genuine tables have each value."""

    def __init__(self, files: Sequence[TablesFile], gallery: int, seed: int) -> None:
        self.counts: dict[str, Counter[Any]] = defaultdict(Counter)
        self.genuine = self.tables = self.files_read = 0
        self._gallery, self._seed = gallery, seed
        # By reason, None being genuine: the lowest lots so far. Equal grids draw the same lot.
        self._drawn: dict[str | None, dict[bytes, _Ticket]] = defaultdict(dict)
        self.files = len(files)
        drawn = random.Random(seed).sample(files, min(self.files, _MOST_FILES))
        at_once = max((file.store.concurrency for file in drawn), default=1)
        for file, groups in zip(drawn, in_order(_surveyed, drawn, at_once), strict=True):
            self.files_read += 1
            for rows, tables in groups:
                self._add(tables)
                self._draw(file, rows, tables)
            if self.tables >= _MOST_TABLES:
                break

    def genuine_excerpts(self) -> list[Excerpt]:
        return _excerpts(self._in_order(None))

    def rejected_excerpts(self) -> list[Excerpt]:
        """Each reason in turn, or the commonest would fill the gallery."""
        reasons = sorted(reason for reason in self._drawn if reason is not None)
        turns = chain.from_iterable(zip_longest(*map(self._in_order, reasons)))
        return _excerpts(list(islice(filter(None, turns), (self._gallery + 1) // 2)))

    def _add(self, tables: pa.Table) -> None:
        genuine = tables.filter(tables["genuine"])
        self.tables += tables.num_rows
        self.genuine += genuine.num_rows
        for name in _CHARTED:
            self.counts[name].update(genuine[name].to_pylist())
        scores = genuine["score"].drop_null().to_pylist()
        self.counts["score"].update(min(int(score * 10), 9) for score in scores)

    def _draw(self, file: TablesFile, rows: range, tables: pa.Table) -> None:
        columns = (tables[name].to_pylist() for name in ("genuine", "reason", "content_hash"))
        for row, genuine, reason, grid in zip(rows, *columns, strict=True):
            lot = blake2b(f"{self._seed} {grid}".encode(), digest_size=8).digest()
            self._drawn[None if genuine else reason or ""].setdefault(lot, _Ticket(file, row))
        for reason, lots in self._drawn.items():
            self._drawn[reason] = {lot: lots[lot] for lot in heapq.nsmallest(self._gallery, lots)}

    def _in_order(self, reason: str | None) -> list[_Ticket]:
        return list(self._drawn[reason].values())


def _surveyed(file: TablesFile) -> list[tuple[range, pa.Table]]:
    columns = (*_CHARTED, "score", "genuine", "reason", "content_hash")
    return [(group.rows, group.read(columns)) for group in file.row_groups()]


def _excerpts(tickets: Sequence[_Ticket]) -> list[Excerpt]:
    found: dict[_Ticket, Excerpt] = {}
    for file in {ticket.file for ticket in tickets}:
        rows = sorted(ticket.row for ticket in tickets if ticket.file == file)
        mine = (_Ticket(file, row) for row in rows)
        found.update(zip(mine, _read(file, rows), strict=False))
    return [found[ticket] for ticket in tickets if ticket in found]


def _read(file: TablesFile, rows: Sequence[int]) -> Iterator[Excerpt]:
    for tables in file.take(rows, _SHOWN):
        yield from (_excerpt(tables.slice(at, 1)) for at in range(tables.num_rows))


def _excerpt(one: pa.Table) -> Excerpt:
    row = one.drop_columns(["cells", "row_roles"]).to_pylist()[0]
    whole = range(row["n_rows"])
    is_long = len(whole) > _FIRST_ROWS + _LAST_ROWS + 1
    stretches = [whole[:_FIRST_ROWS], whole[-_LAST_ROWS:]] if is_long else [whole]
    for name in ("cells", "row_roles"):
        if (rows := one[name][0]).is_valid:
            row[name] = [rows[number].as_py() for number in chain(*stretches)]
    return Excerpt(Table.from_row(row), stretches)
