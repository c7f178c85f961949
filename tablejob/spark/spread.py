"""Hand each item of a list to a Spark task of its own."""

import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

import pyarrow as pa
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.pandas.types import from_arrow_schema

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
    shared = spark.sparkContext.broadcast(packed) if len(packed) > 1 else None
    inline = [] if shared else packed

    def run(numbers: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in numbers:
            for number in batch["id"].to_pylist():
                yield from batches_of(pickle.loads((shared.value if shared else inline)[number]))

    count, partitions = len(items), max(len(items), 1)
    if gives_rows:
        # Spark takes a UDF's output to be as small as its input, so after `range` it would
        # broadcast a whole crawl in a join. Of an RDD's size it assumes nothing.
        rdd = spark.sparkContext.parallelize([(number,) for number in range(count)], partitions)
        numbers = spark.createDataFrame(rdd, "id long")
    else:
        numbers = spark.range(count, numPartitions=partitions)
    return numbers.mapInArrow(run, from_arrow_schema(schema))
