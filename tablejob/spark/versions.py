"""All that differs between Spark 3.5, 4.0 and later, and between classic and Connect sessions.

A Connect session has no `sparkContext`, and so no RDDs, broadcasts or accumulators.
"""

import pickle
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, Generic, TypeVar

import pyarrow as pa
import pyspark
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import from_arrow_type

T = TypeVar("T")

VERSION = tuple(int(part) for part in pyspark.__version__.split(".")[:2])
HAS_DATA_SOURCES = VERSION >= (4, 0)
# So many numbers are 128 MiB to Spark's planner, and some milliseconds to a task.
_BALLAST = 1 << 24
_BATCH_ROWS, _PAGES_A_BATCH = "spark.sql.execution.arrow.maxRecordsPerBatch", 500


def is_connect(spark: SparkSession) -> bool:
    return type(spark).__module__.startswith("pyspark.sql.connect")


def parallelism(spark: SparkSession) -> int:
    """How many tasks can run at once."""
    if is_connect(spark):  # a range has a partition for each core, and one number is in the last
        return int(spark.range(1).select(F.spark_partition_id()).collect()[0][0]) + 1
    context = spark.sparkContext
    # Executors may still be on their way, so count on those that were asked for.
    asked = 0 if is_local(spark) else int(context.getConf().get("spark.cores.max") or 0)
    return max(context.defaultParallelism, asked)


def is_local(spark: SparkSession) -> bool:
    return not is_connect(spark) and str(spark.sparkContext.master).startswith("local")


def shared(spark: SparkSession, value: T) -> Callable[[], T]:
    """A function that gives a task a large value, which is sent once a worker where that can be."""
    if is_connect(spark):
        return lambda: value
    broadcast = spark.sparkContext.broadcast(value)
    return lambda: broadcast.value


def large_range(spark: SparkSession, count: int) -> DataFrame:
    """An `id` in each of `count` partitions, as a frame that Spark does not take for a small one.

    Spark takes a UDF's output to be as small as its input, so after `range` it would broadcast a
    whole crawl in a join. Of an RDD's size it assumes nothing.
    """
    if is_connect(spark):
        numbers = spark.range(count * _BALLAST, numPartitions=max(count, 1))
        return numbers.where(f"id % {_BALLAST} = 0").selectExpr(f"id div {_BALLAST} as id")
    rdd = spark.sparkContext.parallelize([(number,) for number in range(count)], max(count, 1))
    return spark.createDataFrame(rdd, "id long")


def settled(frame: DataFrame) -> DataFrame:
    """Work a frame out once, and forget its plan, which would double with every use."""
    spark = frame.sparkSession
    if not is_connect(spark) and spark.sparkContext.getCheckpointDir():
        return frame.checkpoint()  # which outlives a lost executor
    if VERSION < (4, 0):
        return frame.localCheckpoint()
    return frame.localCheckpoint(storageLevel=pyspark.StorageLevel.DISK_ONLY)


def arrow_udf(function: Callable[..., pa.Array], result: pa.DataType) -> Any:
    """A column UDF from Arrow arrays to one. Before Spark 4.1 they pass through pandas."""
    functions: Any = F
    if VERSION >= (4, 1):
        return functions.arrow_udf(function, from_arrow_type(result))

    def through_pandas(*columns):  # type: ignore[no-untyped-def]  # Spark would read annotations
        array = function(*map(pa.Array.from_pandas, columns))
        is_struct = pa.types.is_struct(result)
        return (pa.RecordBatch.from_struct_array(array) if is_struct else array).to_pandas()

    through_pandas.__name__ = function.__name__
    return functions.pandas_udf(through_pandas, from_arrow_type(result))


@contextmanager
def batches_of_pages(spark: SparkSession) -> Iterator[None]:
    """Spark 3.5 limits a batch only by its rows, and its 10,000 would be a gigabyte of pages."""
    if VERSION >= (4, 0):
        yield
        return
    before = spark.conf.get(_BATCH_ROWS)
    spark.conf.set(_BATCH_ROWS, _PAGES_A_BATCH)
    try:
        yield
    finally:
        spark.conf.set(_BATCH_ROWS, str(before))


def tag_jobs(spark: SparkSession, tag: str) -> None:
    """Those that this thread starts from now on."""
    (spark.addTag if is_connect(spark) else spark.sparkContext.addJobTag)(tag)


def cancel_jobs(spark: SparkSession, tag: str) -> None:
    (spark.interruptTag if is_connect(spark) else spark.sparkContext.cancelJobsWithTag)(tag)


class Inbox(Generic[T]):
    """What tasks tell the driver while their job runs. A task's rows are those that `send` gives.

    An accumulator brings each message as its task ends; Connect streams them in the tasks' order.
    """

    SCHEMA = pa.schema({"message": pa.binary()})

    def __init__(self, spark: SparkSession) -> None:
        self.messages: list[T] = []
        self._is_streamed = is_connect(spark)
        self.send: Callable[[T], list[pa.RecordBatch]] = _as_rows
        if not self._is_streamed:
            accumulator = spark.sparkContext.accumulator(self.messages, _Extending())
            self.send = partial(_add_to, accumulator)

    def run(self, job: DataFrame) -> None:
        for row in job.toLocalIterator() if self._is_streamed else job.collect():
            self.messages.append(pickle.loads(row.message))


class _Extending(pyspark.AccumulatorParam[list[Any]]):
    def zero(self, value: list[Any]) -> list[Any]:
        return []

    def addInPlace(self, value1: list[Any], value2: list[Any]) -> list[Any]:
        value1 += value2
        return value1


def _add_to(accumulator: pyspark.Accumulator[list[Any]], message: object) -> list[pa.RecordBatch]:
    accumulator.add([message])
    return []


def _as_rows(message: object) -> list[pa.RecordBatch]:
    return [pa.record_batch([[pickle.dumps(message)]], schema=Inbox.SCHEMA)]
