"""tablejob for Spark users: column UDFs, DataFrame functions and the `warc` data source.

This is the only package that imports pyspark.
"""

from typing import Any

from pyspark.sql import SparkSession

from tablejob.settings import Settings
from tablejob.spark.frames import leaf_tables, page_tables, read_pages
from tablejob.spark.source import WarcSource
from tablejob.spark.udfs import is_genuine, register_udfs, row_distance, row_ratio, simple_matching

__all__ = [
    "is_genuine",
    "leaf_tables",
    "page_tables",
    "read_pages",
    "register",
    "row_distance",
    "row_ratio",
    "simple_matching",
]


def register(spark: SparkSession, settings: Settings | None = None, **changes: Any) -> None:
    """Register the four UDFs for SQL, with these settings, and `spark.read.format("warc")`."""
    register_udfs(spark, settings, **changes)
    spark.dataSource.register(WarcSource)
