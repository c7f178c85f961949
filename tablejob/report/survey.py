"""One bounded pass over tables/: counts for the charts, and a draw for the gallery."""

import heapq
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from itertools import chain, islice, zip_longest
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from tablejob.corpus.stored import Corpus
from tablejob.corpus.tables_file import TablesFile
from tablejob.corpus.worked_out import completed, lacks_signals
from tablejob.output.schema import TABLES
from tablejob.report.gallery import Excerpt, excerpt_of
from tablejob.report.signal_counts import SignalCounts, charted_values
from tablejob.storage.several import in_order

# Past either, the charts rest on a sample of the files, and say so.
_MOST_FILES = 250
_MOST_TABLES = 1_000_000
_CHARTED = ("n_rows", "n_cols", "kind", "language", "host", "copies", "score")
_SHOWN = [name for name in TABLES.names if name not in ("links", "label_links")]
# Tables that were stored without signals have theirs worked out, but only so many.
_MOST_WORKED_OUT = 5000


class _Ticket(NamedTuple):
    file: TablesFile
    row: int


class Survey:
    """`counts` has, for each charted column, how many genuine tables have each value."""

    def __init__(self, corpus: Corpus, gallery: int, seed: int) -> None:
        files = corpus.files
        self.signals, self._worked_out = SignalCounts(corpus), 0
        self.counts: dict[str, Counter[Any]] = defaultdict(Counter)
        self.genuine = self.tables = self.files_read = 0
        self._gallery, self._seed = gallery, seed
        # By reason, None being genuine: the lowest lots so far. Equal grids draw the same lot.
        self._drawn: dict[str | None, dict[bytes, _Ticket]] = defaultdict(dict)
        self.files = len(files)
        drawn = random.Random(seed).sample(files, min(self.files, _MOST_FILES))
        at_once = max((file.store.concurrency for file in drawn), default=1)
        for file, groups in zip(drawn, in_order(self._surveyed, drawn, at_once), strict=True):
            self.files_read += 1
            for rows, tables in groups:
                self._add(tables)
                self._add_signals(file, rows, tables)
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
            self.counts[name].update(charted_values(genuine[name]))

    def _add_signals(self, file: TablesFile, rows: range, tables: pa.Table) -> None:
        genuine, lacking = np.asarray(tables["genuine"]), np.asarray(lacks_signals(tables))
        self.signals.add(tables.filter(genuine & ~lacking))
        more = np.flatnonzero(genuine & lacking)[: _MOST_WORKED_OUT - self._worked_out]
        self._worked_out += len(more)
        for group, at in file.groups_with(more + rows.start):
            self.signals.add(completed(group, at, tables.take(at)))

    def _surveyed(self, file: TablesFile) -> list[tuple[range, pa.Table]]:
        columns = sorted({*_CHARTED, *self.signals.columns, "genuine", "reason", "content_hash"})
        return [(group.rows, group.read(columns)) for group in file.row_groups()]

    def _draw(self, file: TablesFile, rows: range, tables: pa.Table) -> None:
        columns = (tables[name].to_pylist() for name in ("genuine", "reason", "content_hash"))
        for row, genuine, reason, grid in zip(rows, *columns, strict=True):
            lot = blake2b(f"{self._seed} {grid}".encode(), digest_size=8).digest()
            self._drawn[None if genuine else reason or ""].setdefault(lot, _Ticket(file, row))
        for reason, lots in self._drawn.items():
            self._drawn[reason] = {lot: lots[lot] for lot in heapq.nsmallest(self._gallery, lots)}

    def _in_order(self, reason: str | None) -> list[_Ticket]:
        return list(self._drawn[reason].values())


def _excerpts(tickets: Sequence[_Ticket]) -> list[Excerpt]:
    found: dict[_Ticket, Excerpt] = {}
    for file in {ticket.file for ticket in tickets}:
        rows = sorted(ticket.row for ticket in tickets if ticket.file == file)
        mine = (_Ticket(file, row) for row in rows)
        found.update(zip(mine, _read(file, rows), strict=False))
    return [found[ticket] for ticket in tickets if ticket in found]


def _read(file: TablesFile, rows: Sequence[int]) -> Iterator[Excerpt]:
    for tables in file.take(np.array(rows), _SHOWN):
        yield from (excerpt_of(tables.slice(at, 1)) for at in range(tables.num_rows))
