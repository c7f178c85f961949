"""The first pass of an export: which rows go to which split. It reads only small columns.

Its result takes a bit for each table, so that one process can hold it for a whole crawl.
"""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import partial
from hashlib import blake2b
from itertools import chain
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from tablejob.core.hosts import canonical_host
from tablejob.corpus.export.request import UNSPLIT, ExportRequest
from tablejob.corpus.export.splits import registered_domain
from tablejob.corpus.outcomes import PASSES, columns_for, outcomes_in
from tablejob.corpus.places import by_file, places_of, rows_at
from tablejob.corpus.tables_file import RowGroup, TablesFile
from tablejob.output.formats import conformed
from tablejob.storage.several import counting, in_order

# A draw keeps the lowest lots. With one for both draws, a sample would favour the large hosts.
KEYS = pa.schema(
    {
        "place": pa.int64(),
        "outcome": pa.int32(),
        "bytes": pa.int64(),
        "split": pa.string(),
        "host": pa.string(),
        "host_lot": pa.int64(),
        "lot": pa.int64(),
    }
)
_FOR_DRAWS, _FOR_SPLITS = ["host", "table_id"], ["host", "source", "content_hash"]
_KEYS_AT_ONCE = 100_000


class Choice(NamedTuple):
    """The rows of one file that go to one split, as `bits`, and about what they weigh."""

    file: int
    split: str
    tables: int
    size: int
    bits: bytes

    @property
    def rows(self) -> NDArray[np.int64]:
        return np.flatnonzero(np.unpackbits(np.frombuffer(self.bits, np.uint8)))


class Chosen(NamedTuple):
    choices: list[Choice]
    outcomes: Counter[int]


def keys_in(
    number: int, group: RowGroup, request: ExportRequest, weighed: Container[str]
) -> pa.Table:
    """`weighed` are the stored columns that make up the size of an exported row."""
    count, is_drawn = len(group.rows), request.max_per_host or request.sample
    beside = [*(_FOR_DRAWS if is_drawn else ()), *(_FOR_SPLITS if request.splits else ())]
    tables = group.read(sorted({*columns_for(request.filters), *beside}))
    keys = {
        "place": places_of(number, group.rows),
        "outcome": outcomes_in(group, request.filters, tables),
        "bytes": np.full(count, group.bytes_a_row(weighed)),
        "split": request.splits.sides(_sites(tables)) if request.splits else [UNSPLIT] * count,
    }
    if is_drawn:
        hosts = [host and canonical_host(host) for host in tables["host"].to_pylist()]
        seeded = (f"{request.seed} {name}".encode() for name in tables["table_id"].to_pylist())
        lots = np.frombuffer(b"".join(blake2b(s, digest_size=16).digest() for s in seeded), "<i8")
        keys.update(host=pa.array(hosts, pa.string()), host_lot=lots[::2], lot=lots[1::2])
    return conformed(pa.table(keys), KEYS)


def choices_of(keys: Iterable[pa.RecordBatch]) -> Iterator[Choice]:
    """From the keys of the chosen tables, sorted by place."""
    for number, of_file in by_file(keys):
        for split in of_file["split"].unique().to_pylist():
            of_split = of_file.filter(pc.equal(of_file["split"], split))
            rows = rows_at(of_split["place"])
            mask = np.zeros(rows[-1] + 1, bool)
            mask[rows] = True
            size = pc.sum(of_split["bytes"]).as_py()
            yield Choice(number, split, len(rows), size, np.packbits(mask).tobytes())


def choose(files: Sequence[TablesFile], request: ExportRequest, weighed: Container[str]) -> Chosen:
    """In this process."""
    outcomes: Counter[int] = Counter()

    def keys_of(numbered: tuple[int, TablesFile]) -> list[pa.Table]:
        return [keys_in(numbered[0], group, request, weighed) for group in numbered[1].row_groups()]

    def counted(keys: pa.Table) -> pa.Table:
        outcomes.update(keys["outcome"].to_pylist())
        return keys.filter(pc.equal(keys["outcome"], PASSES))

    at_once = max((file.store.concurrency for file in files), default=1)
    read = counting(in_order(keys_of, enumerate(files), at_once), "Choosing", False, len(files))
    keys: Iterable[pa.Table] = map(counted, chain.from_iterable(read))
    if request.max_per_host:
        keys = [_drawn(keys, partial(_lowest_of_each_host, count=request.max_per_host))]
    if request.sample:
        keys = [_drawn(keys, partial(_lowest, count=request.sample))]
    return Chosen(list(choices_of(_first(keys, request.filters.limit))), outcomes)


def _sites(tables: pa.Table) -> list[str]:
    """A table with no host goes with the others of its file."""
    rows = tables.select(_FOR_SPLITS).to_pylist()
    return [
        registered_domain(row["host"]) if row["host"] else row["source"] or row["content_hash"]
        for row in rows
    ]


def _drawn(keys: Iterable[pa.Table], draw: Callable[[pa.Table], pa.Table]) -> pa.Table:
    """Drawn anew whenever the keys have doubled, so that memory goes by what is kept."""
    held, count, most = [KEYS.empty_table()], 0, _KEYS_AT_ONCE
    for more in keys:
        held.append(more)
        if (count := count + len(more)) > most:
            held = [draw(pa.concat_tables(held))]
            count, most = len(held[0]), max(2 * len(held[0]), _KEYS_AT_ONCE)
    return draw(pa.concat_tables(held)).sort_by("place")


def _lowest(keys: pa.Table, count: int) -> pa.Table:
    return keys.sort_by([("lot", "ascending"), ("place", "ascending")]).slice(
        0, min(count, len(keys))
    )


def _lowest_of_each_host(keys: pa.Table, count: int) -> pa.Table:
    keys = keys.sort_by([(name, "ascending") for name in ("host", "host_lot", "place")])
    hosts = np.asarray(
        keys["host"].combine_chunks().dictionary_encode(null_encoding="encode").indices
    )
    ranks = np.arange(len(keys)) - np.searchsorted(hosts, hosts)
    return keys.filter((ranks < count) | np.asarray(keys["host"].is_null()))


def _first(keys: Iterable[pa.Table], limit: int | None) -> Iterator[pa.RecordBatch]:
    """No more is read once the limit is reached."""
    for some in keys:
        if limit is not None and len(some) >= limit:
            yield from some.slice(0, limit).to_batches()
            return
        limit = limit and limit - len(some)
        yield from some.to_batches()
