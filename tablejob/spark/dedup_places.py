"""Tables stay in their files while Spark shuffles only their keys and places.

A `place` is one number: the file's position in a list, and the row's in that file.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, groupby
from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.pandas.types import from_arrow_schema

from tablejob.corpus.filters import Filters
from tablejob.corpus.tables_file import TablesFile
from tablejob.errors import JobStopped
from tablejob.output.schema import TABLES
from tablejob.spark.spread import spread
from tablejob.spark.versions import parallelism, shared
from tablejob.storage.several import in_order

Work: TypeAlias = Callable[[Iterator[pa.Table]], Iterator[pa.RecordBatch]]

_ROW_BITS = 32
_KEY_COLUMNS = (
    "content_hash",
    "copies",
    "genuine",
    "truncated",
    "fetched_at",
    "table_id",
    "source",
)
_KEYS = pa.schema(
    [*map(TABLES.field, _KEY_COLUMNS), ("place", pa.int64()), ("bytes", pa.float64())]
).append(pa.field("passes", pa.bool_()))
_TASKS_PER_CORE = 2
_MOST_FILES_A_TASK = 32


class Places:
    def __init__(self, spark: SparkSession, files: Sequence[TablesFile]) -> None:
        self._spark, self._files = spark, files
        self._shared = shared(spark, files)
        busy = _TASKS_PER_CORE * parallelism(spark)
        self.tasks = max(busy, len(files) // _MOST_FILES_A_TASK)

    def keys(self, filters: Filters) -> DataFrame:
        """Of each table: what tells and ranks it, its `place`, its stored `bytes`, and `passes`."""
        numbered = list(enumerate(self._files))
        shares = [numbered[at :: self.tasks] for at in range(min(self.tasks, len(numbered)))]
        return spread(self._spark, shares, partial(_keys_of, filters=filters), _KEYS)

    def visit(
        self, chosen: DataFrame, tasks: int, columns: Sequence[str], work: Work, result: pa.Schema
    ) -> DataFrame:
        """Give `work` these columns of the chosen tables, with their `place` and new `copies`."""
        files = self._shared

        def run(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
            return work(_fetched(batches, files(), columns))

        places = chosen.select("place", "content_hash", "copies")
        ordered = places.repartitionByRange(tasks, "place").sortWithinPartitions("place")
        return ordered.mapInArrow(run, from_arrow_schema(result))


def _keys_of(files: list[tuple[int, TablesFile]], filters: Filters) -> Iterator[pa.RecordBatch]:
    def keys_in(numbered: tuple[int, TablesFile]) -> list[pa.RecordBatch]:
        (number, file), batches = numbered, []
        for group in file.row_groups():
            tables = group.read(sorted({*_KEY_COLUMNS, *filters.columns}))
            places = np.arange(group.rows.start, group.rows.stop) + (number << _ROW_BITS)
            sizes = np.full(len(places), group.stored_bytes / len(places))
            arrays = [*tables.select(_KEY_COLUMNS).columns, places, sizes, filters.passing(tables)]
            batches += pa.table(arrays, schema=_KEYS).to_batches()
        return batches

    at_once = max(file.store.concurrency for _, file in files)
    return chain.from_iterable(in_order(keys_in, files, at_once))


def _fetched(
    batches: Iterable[pa.RecordBatch], files: Sequence[TablesFile], columns: Sequence[str]
) -> Iterator[pa.Table]:
    stored = sorted({*columns, "content_hash"} - {"copies"})
    for number, chosen in _by_file(batches):
        rows = pc.bit_wise_and(chosen["place"], (1 << _ROW_BITS) - 1).to_pylist()
        done = 0
        for tables in files[number].take(rows, stored):
            mine = chosen.slice(done, tables.num_rows)
            if not mine["content_hash"].equals(tables["content_hash"]):
                break
            done += tables.num_rows
            yield tables.append_column("place", mine["place"]).append_column(
                "copies", mine["copies"]
            )
        if done < len(rows):  # a resumed run has replaced the file
            raise JobStopped(f"{files[number].address} changed while it was read.")


def _by_file(batches: Iterable[pa.RecordBatch]) -> Iterator[tuple[int, pa.Table]]:
    """Sorted places, regrouped so that each file is opened once."""

    def pieces() -> Iterator[tuple[int, pa.RecordBatch]]:
        for batch in batches:
            numbers = batch["place"].to_numpy() >> _ROW_BITS
            found = np.unique(numbers, return_index=True, return_counts=True)
            for number, start, count in zip(*found, strict=True):
                yield int(number), batch.slice(start, count)

    for number, group in groupby(pieces(), key=lambda piece: piece[0]):
        yield number, pa.Table.from_batches(batch for _, batch in group)
