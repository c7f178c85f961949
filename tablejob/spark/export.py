"""The two passes of `tablejob export`, on Spark. Only keys are shuffled."""

import pickle
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

import pyarrow as pa
from pyspark.sql import DataFrame, SparkSession, Window
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import from_arrow_schema

from tablejob.corpus.export.choosing import KEYS, Chosen, choices_of, keys_in
from tablejob.corpus.export.request import ExportRequest
from tablejob.corpus.export.writers import Assignment, Census, ShardWriter
from tablejob.corpus.outcomes import PASSES
from tablejob.corpus.places import ROW_BITS
from tablejob.corpus.tables_file import TablesFile
from tablejob.spark.spread import spread
from tablejob.spark.versions import settled
from tablejob.spark.visiting import Places

_RESULTS = pa.schema({"pickled": pa.binary()})


class OnSpark:
    """As `OneCore`, and with the same result."""

    is_parallel = True

    def __init__(self, spark: SparkSession) -> None:
        self._spark = spark

    def choose(
        self, files: Sequence[TablesFile], request: ExportRequest, weighed: Container[str]
    ) -> Chosen:
        places = Places(self._spark, files)
        keys = settled(places.keys(partial(keys_in, request=request, weighed=weighed), KEYS))
        outcomes = Counter({row[0]: row[1] for row in keys.groupBy("outcome").count().collect()})
        drawn = _drawn(keys.where(F.col("outcome") == PASSES), request, outcomes[PASSES])
        of_files = drawn.select("place", "split", "bytes").repartition(
            places.tasks, F.shiftright("place", ROW_BITS)
        )
        choices = of_files.sortWithinPartitions("place").mapInArrow(
            lambda batches: _pickled(choices_of(batches)), from_arrow_schema(_RESULTS)
        )
        return Chosen(_collected(choices), outcomes)

    def write(self, writer: ShardWriter, assignments: Sequence[Assignment]) -> Iterable[Census]:
        return _collected(
            spread(self._spark, assignments, lambda each: _pickled([writer(each)]), _RESULTS)
        )


def _drawn(keys: DataFrame, request: ExportRequest, count: int) -> DataFrame:
    if request.max_per_host and request.max_per_host < count:
        rank = F.row_number().over(Window.partitionBy("host").orderBy("host_lot", "place"))
        ranked = keys.where("host is not null").withColumn("rank", rank)
        capped = ranked.where(F.col("rank") <= request.max_per_host).drop("rank")
        keys = capped.unionByName(keys.where("host is null"))
    for most, order in (request.sample, ["lot", "place"]), (request.filters.limit, ["place"]):
        if most is not None and most < count:
            keys = keys.orderBy(*order).limit(most)
    return keys


def _pickled(results: Iterable[object]) -> Iterator[pa.RecordBatch]:
    return (pa.record_batch([[pickle.dumps(result)]], schema=_RESULTS) for result in results)


def _collected(results: DataFrame) -> list[Any]:
    return [pickle.loads(row[0]) for row in results.collect()]
