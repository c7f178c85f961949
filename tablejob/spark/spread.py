"""Hand each item of a list to a Spark task of its own."""

import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

import pyarrow as pa
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.pandas.types import from_arrow_schema

from tablejob.spark.versions import large_range, shared

T = TypeVar("T")


def spread(
    spark: SparkSession,
    items: Sequence[T],
    batches_of: Callable[[T], Iterable[pa.RecordBatch]],
    schema: pa.Schema,
    gives_rows: bool = True,
) -> DataFrame:
    """The rows of `batches_of(item)` for each item, from one Arrow UDF a task."""
    # Pickled one by one, so that a worker unpacks only its own of 100,000 items.
    packed = [pickle.dumps(item) for item in items]
    all_packed = shared(spark, packed) if len(packed) > 1 else lambda: packed

    def run(numbers: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in numbers:
            for number in batch["id"].to_pylist():
                yield from batches_of(pickle.loads(all_packed()[number]))

    if gives_rows:
        numbers = large_range(spark, len(items))
    else:
        numbers = spark.range(len(items), numPartitions=max(len(items), 1))
    return numbers.mapInArrow(run, from_arrow_schema(schema))
