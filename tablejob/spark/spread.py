"""Hand each item of a list to a Spark task of its own."""

import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

import pyarrow as pa
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.pandas.types import from_arrow_schema

T = TypeVar("T")

# Spark takes a UDF's output to be as small as its input, and would broadcast a whole crawl in a
# join. So each task is given this many numbers, of which it uses one.
_PADDING = 1 << 21


def spread(
    spark: SparkSession,
    items: Sequence[T],
    batches_of: Callable[[T], Iterable[pa.RecordBatch]],
    schema: pa.Schema,
) -> DataFrame:
    """The rows of `batches_of(item)` for each item, from one Arrow UDF a task."""
    # Pickled one by one, so that a worker unpacks only its own of 100,000 items.
    packed = [pickle.dumps(item) for item in items]
    shared = spark.sparkContext.broadcast(packed) if len(packed) > 1 else None
    inline = [] if shared else packed

    def run(numbers: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in numbers:
            for number in batch["id"].to_pylist():
                yield from batches_of(pickle.loads((shared.value if shared else inline)[number]))

    padded = spark.range(len(items) * _PADDING, numPartitions=max(len(items), 1))
    numbers = padded.where(f"id % {_PADDING} = 0").selectExpr(f"id div {_PADDING} as id")
    return numbers.mapInArrow(run, from_arrow_schema(schema))
