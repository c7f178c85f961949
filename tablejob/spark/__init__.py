"""tablejob for Spark users: the job, column UDFs, DataFrame functions and the `warc` data source.

This is the only package that imports pyspark.
"""

import warnings
from typing import Any

from pyspark.sql import SparkSession

from tablejob.settings import Settings
from tablejob.spark.captures import read_captures
from tablejob.spark.frames import leaf_tables, page_tables, read_pages
from tablejob.spark.job import extract
from tablejob.spark.udfs import is_genuine, register_udfs, row_distance, row_ratio, simple_matching
from tablejob.spark.versions import HAS_DATA_SOURCES
from tablejob.spark.writing import write_corpus

__all__ = [
    "extract",
    "is_genuine",
    "leaf_tables",
    "page_tables",
    "read_captures",
    "read_pages",
    "register",
    "row_distance",
    "row_ratio",
    "simple_matching",
    "write_corpus",
]


def register(spark: SparkSession, settings: Settings | None = None, **changes: Any) -> None:
    """Register the four UDFs for SQL, with these settings, and `spark.read.format("warc")`."""
    register_udfs(spark, settings, **changes)
    if HAS_DATA_SOURCES:
        from tablejob.spark.data_source import WarcSource  # whose base class Spark 3.5 lacks

        spark.dataSource.register(WarcSource)
    else:
        warnings.warn(
            'spark.read.format("warc") needs Spark 4; use tablejob.spark.read_pages instead. '
            "The UDFs are registered.",
            stacklevel=2,
        )
