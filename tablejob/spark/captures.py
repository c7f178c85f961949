"""Captures on Spark: the shuffle that brings those of one archive together, and their pages."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import pyarrow as pa
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import from_arrow_schema
from pyspark.sql.types import BooleanType, StructField, StructType

from tablejob.settings import Settings, chosen_settings
from tablejob.spark.session import failures_of_spark
from tablejob.spark.spread import spread
from tablejob.spark.versions import parallelism
from tablejob.storage.addresses import COMMON_CRAWL, is_http
from tablejob.storage.chosen_hosts import selection_of
from tablejob.storage.ranges import shared_among
from tablejob.work.batches import PAGES, capture_batches, captured_page_batches, chosen_batches
from tablejob.work.capture_plans import ARCHIVES, Batches
from tablejob.work.capture_rows import CAPTURES, naming_of

_TASKS_PER_CORE = 4


def read_captures(
    frame: DataFrame, *, settings: Settings | None = None, **changes: Any
) -> DataFrame:
    """The pages of some rows of an index, as `read_pages` gives them; each record once.

    `frame` needs warc_filename, warc_record_offset and warc_record_length, or a corpus's source,
    record_offset and record_length. Relative names start from the setting `base_url`.
    """
    cores, columns = parallelism(frame.sparkSession), frame.columns
    chosen = shared_among(cores, chosen_settings(settings, changes))
    selection_of(chosen)  # a wrong list of hosts fails here, and not in a task
    naming = naming_of(columns, "The frame")
    known = frame.select([F.col(f"`{name}`") for name in naming if name in columns])
    rows = known.mapInArrow(partial(capture_batches, naming, chosen), from_arrow_schema(CAPTURES))
    # Downloads go to no more tasks than may run at once, since each keeps to a share of the rate.
    file = F.col("file")
    is_download = file.rlike("(?i)^https?://")
    if is_http(chosen.base_url or COMMON_CRAWL):
        is_download |= ~file.rlike("^/|://")
    task = F.when(is_download, F.pmod(F.hash(file), F.lit(chosen.max_downloads)))
    shuffled = rows.repartition(_TASKS_PER_CORE * cores, F.coalesce(task, F.hash(file)))
    read = partial(captured_page_batches, chosen)
    return shuffled.sortWithinPartitions(file).mapInArrow(read, from_arrow_schema(PAGES))


def chosen_rows(rows: DataFrame, settings: Settings) -> tuple[DataFrame, dict[str, int]]:
    """The stored tables and errors that pass the filters, and by source how many tables do not."""
    if not selection_of(settings):
        return rows, {}
    schema = StructType([*rows.schema, StructField("chosen", BooleanType())])
    marked = rows.mapInArrow(partial(chosen_batches, settings), schema)
    skipped = marked.where("not chosen and error is null").groupBy("source").count().collect()
    return marked.where("chosen").drop("chosen"), {row[0]: row[1] for row in skipped}


class SparkPlanner:
    def __init__(self, spark: SparkSession) -> None:
        self._spark = spark

    @property
    def cores(self) -> int:
        return parallelism(self._spark)

    def regrouped(
        self,
        lanes: Sequence[list[str]],
        scan: Callable[[list[str]], Batches],
        gather: Callable[[Batches], Iterator[pa.RecordBatch]],
    ) -> list[dict[str, Any]]:
        with failures_of_spark():
            rows = spread(self._spark, lanes, scan, CAPTURES)
            shuffled = rows.repartition("file").sortWithinPartitions("file")
            archives = shuffled.mapInArrow(gather, from_arrow_schema(ARCHIVES))
            return [row.asDict() for row in archives.collect()]
