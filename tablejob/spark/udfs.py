"""The detectors as Arrow column UDFs, on a table's markup. Null markup gives null."""

from collections.abc import Mapping
from typing import Any

import pyarrow as pa
from pyspark.sql import Column, SparkSession

from tablejob.settings import Settings, chosen_settings
from tablejob.spark.versions import arrow_udf
from tablejob.work.batches import judged
from tablejob.work.judging import JUDGEMENT, detector_for

# The rule needs nothing but the markup, which is all that a column UDF sees.
_RULE = "rl+cs+dg"
_FIELDS = {
    "row_ratio": "row_ratio",
    "row_distance": "row_distance",
    "simple_matching": "simple_matching",
    "is_genuine": "genuine",
}


def row_ratio(html: Column | str, *, settings: Settings | None = None, **changes: Any) -> Column:
    """RL: cells with text over rows with text; 0 when no row counts."""
    return _call("row_ratio", html, _checked(settings, changes))


def row_distance(html: Column | str, *, settings: Settings | None = None, **changes: Any) -> Column:
    """The smallest DG between adjacent rows; null with fewer than two rows."""
    return _call("row_distance", html, _checked(settings, changes))


def simple_matching(
    html: Column | str, *, settings: Settings | None = None, **changes: Any
) -> Column:
    """CS: whether some two adjacent rows are within `max_row_distance` of each other."""
    return _call("simple_matching", html, _checked(settings, changes))


def is_genuine(
    html: Column | str, detector: str = _RULE, *, settings: Settings | None = None, **changes: Any
) -> Column:
    """The verdict of a detector. In SQL, too, its name is an optional second argument."""
    return _call("is_genuine", html, _checked(settings, {**changes, "detector": detector}))


def judgement(html: Column | str, settings: Settings) -> Column:
    """A struct of all scores and the verdict of `settings.detector`."""

    def judge(markup: pa.Array) -> pa.Array:
        return judged(settings, markup)

    column: Column = _udf(judge, JUDGEMENT)(html)
    return column


def register_udfs(spark: SparkSession, settings: Settings | None, **changes: Any) -> None:
    for name in _FIELDS:
        spark.udf.register(name, _column_udf(name, _checked(settings, changes)))


def _checked(settings: Settings | None, changes: Mapping[str, Any]) -> Settings:
    chosen = chosen_settings(settings, {"detector": _RULE, **changes})
    detector_for(chosen)  # a wrong name fails here, and not in a task
    return chosen


def _call(name: str, html: Column | str, settings: Settings) -> Column:
    column: Column = _column_udf(name, settings)(html)
    return column


def _column_udf(name: str, settings: Settings) -> Any:
    field = JUDGEMENT.field(_FIELDS[name])

    def judge(*columns: pa.Array) -> pa.Array:
        return judged(settings, *columns).field(field.name)

    judge.__name__ = name
    return _udf(judge, field.type)


def _udf(function: Any, result: pa.DataType) -> Any:
    # Or a filter on the result makes Spark work it out twice.
    return arrow_udf(function, result).asNondeterministic()
