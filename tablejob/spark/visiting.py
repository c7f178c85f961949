"""Tables stay in their files while Spark shuffles only their keys and places."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import TypeAlias

import pyarrow as pa
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.pandas.types import from_arrow_schema

from tablejob.corpus.places import by_file, rows_at
from tablejob.corpus.tables_file import Columns, RowGroup, TablesFile
from tablejob.spark.spread import spread
from tablejob.spark.versions import parallelism, shared
from tablejob.storage.several import in_order

# Takes the number of a file, and one of its row groups.
KeysIn: TypeAlias = Callable[[int, RowGroup], pa.Table]
# Takes pairs of the keys of some tables, and their columns.
Work: TypeAlias = Callable[[Iterator[tuple[pa.Table, pa.Table]]], Iterator[pa.RecordBatch]]

_TASKS_PER_CORE = 2
_MOST_FILES_A_TASK = 32


class Places:
    def __init__(self, spark: SparkSession, files: Sequence[TablesFile]) -> None:
        self._spark, self._files = spark, files
        self.tasks = max(_TASKS_PER_CORE * parallelism(spark), len(files) // _MOST_FILES_A_TASK)

    def keys(self, keys_in: KeysIn, schema: pa.Schema) -> DataFrame:
        """A row for each table."""
        numbered = list(enumerate(self._files))
        shares = [numbered[at :: self.tasks] for at in range(min(self.tasks, len(numbered)))]
        return spread(self._spark, shares, partial(_keys_of, keys_in=keys_in), schema)

    def visit(
        self, chosen: DataFrame, tasks: int, columns: Columns, work: Work, result: pa.Schema
    ) -> DataFrame:
        """Give `work` the chosen keys, which have a `place`, with these columns of their tables."""
        files = shared(self._spark, self._files)

        def run(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
            return work(_fetched(batches, files(), columns))

        ordered = chosen.repartitionByRange(tasks, "place").sortWithinPartitions("place")
        return ordered.mapInArrow(run, from_arrow_schema(result))


def merge_join(left: DataFrame, right: DataFrame, key: str, how: str = "inner") -> DataFrame:
    """Spark takes what a UDF has read for tiny, and would broadcast it through the driver."""
    return left.join(right.hint("merge"), key, how)


def _keys_of(files: list[tuple[int, TablesFile]], keys_in: KeysIn) -> Iterator[pa.RecordBatch]:
    def batches_of(numbered: tuple[int, TablesFile]) -> list[pa.RecordBatch]:
        number, file = numbered
        return [part for each in file.row_groups() for part in keys_in(number, each).to_batches()]

    at_once = max(file.store.concurrency for _, file in files)
    return chain.from_iterable(in_order(batches_of, files, at_once))


def _fetched(
    batches: Iterable[pa.RecordBatch], files: Sequence[TablesFile], columns: Columns
) -> Iterator[tuple[pa.Table, pa.Table]]:
    for number, keys in by_file(batches):
        done = 0
        for tables in files[number].take(rows_at(keys["place"]), columns):
            yield keys.slice(done, tables.num_rows), tables
            done += tables.num_rows
