"""Read and write an output's Parquet folders as DataFrames, through a store and so without jars."""

from collections.abc import Iterable, Iterator, Sequence

import pyarrow as pa
from pyspark import TaskContext
from pyspark.sql import DataFrame, SparkSession

from tablejob.output.parquet import ParquetWriter
from tablejob.output.parquet_reader import parquet_files, read_groups
from tablejob.output.schema import FOLDERS
from tablejob.spark.spread import spread
from tablejob.spark.versions import parallelism
from tablejob.storage.store import Entry, Store

_ROW_GROUP_BYTES = 32 << 20
_ROWS_AT_ONCE = 512
_TASKS_PER_CORE = 4
_MOST_FILES_A_TASK = 32


def read_folder(
    spark: SparkSession, store: Store, folder: str, columns: Sequence[str] | None = None
) -> DataFrame:
    """The rows of tables/, inputs/ or errors/, in the files that are there now."""
    whole = FOLDERS[folder]
    schema = pa.schema([whole.field(name) for name in columns or whole.names])
    files = parquet_files(store, folder)
    tasks = _TASKS_PER_CORE * parallelism(spark)
    step = min(max(len(files) // tasks, 1), _MOST_FILES_A_TASK)

    def read(group: list[Entry]) -> Iterator[pa.RecordBatch]:
        for file in group:
            for rows in read_groups(store, file, schema):
                yield from rows.to_batches(_ROWS_AT_ONCE)

    return spread(spark, [files[at : at + step] for at in range(0, len(files), step)], read, schema)


def write_folder(frame: DataFrame, store: Store, folder: str) -> None:
    """One file for each partition that has rows, named so that a retry replaces it."""
    schema = FOLDERS[folder]

    def write(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        context = TaskContext.get()
        assert context
        with ParquetWriter(
            store, f"{folder}/part-{context.partitionId():05}.parquet", schema
        ) as out:
            for group in _row_groups(batches):
                out.add_batch(pa.Table.from_batches(group))
        yield from ()

    frame.select(schema.names).mapInArrow(write, "nothing boolean").collect()


def _row_groups(batches: Iterable[pa.RecordBatch]) -> Iterator[list[pa.RecordBatch]]:
    group, size = [], 0
    for batch in batches:
        group.append(batch)
        if (size := size + batch.nbytes) >= _ROW_GROUP_BYTES:
            yield group
            group, size = [], 0
    if group:
        yield group
