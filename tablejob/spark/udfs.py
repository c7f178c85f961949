"""The detectors as Arrow column UDFs, on a table's markup. Null markup gives null."""

from collections.abc import Mapping
from typing import Any

import pyarrow as pa
from pyspark.sql import Column, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import from_arrow_type

from tablejob.detect.detectors import make_detector
from tablejob.output.schema import TABLES
from tablejob.settings import Settings
from tablejob.work.scoring import Judgement, judge_each
from tablejob.work.watchdog import run_watched

# The rule needs nothing but the markup, which is all that a column UDF sees.
_RULE = "rl+cs+dg"
_COLUMNS = {
    "row_ratio": "row_ratio",
    "row_distance": "row_distance",
    "simple_matching": "simple_matching",
    "is_genuine": "genuine",
}


def row_ratio(html: Column | str, *, settings: Settings | None = None, **changes: Any) -> Column:
    """RL: cells with text over rows with text; 0 when no row counts."""
    return _call("row_ratio", html, _chosen(settings, changes))


def row_distance(html: Column | str, *, settings: Settings | None = None, **changes: Any) -> Column:
    """The smallest DG between adjacent rows; null with fewer than two rows."""
    return _call("row_distance", html, _chosen(settings, changes))


def simple_matching(
    html: Column | str, *, settings: Settings | None = None, **changes: Any
) -> Column:
    """CS: whether some two adjacent rows are within `max_row_distance` of each other."""
    return _call("simple_matching", html, _chosen(settings, changes))


def is_genuine(
    html: Column | str, detector: str = _RULE, *, settings: Settings | None = None, **changes: Any
) -> Column:
    """The verdict of a detector. In SQL, too, its name is an optional second argument."""
    return _call("is_genuine", html, _chosen(settings, {**changes, "detector": detector}))


def judgement(html: Column | str, settings: Settings) -> Column:
    """A struct of all scores and the verdict of `settings.detector`, from one parse."""
    struct = pa.struct([TABLES.field(name) for name in Judgement._fields])

    def judge(markup: pa.Array) -> pa.Array:
        return pa.array(_judgements(settings, markup), struct)

    column: Column = _udf(judge, struct)(html)
    return column


def register_udfs(spark: SparkSession, settings: Settings | None, **changes: Any) -> None:
    for name in _COLUMNS:
        spark.udf.register(name, _column_udf(name, _chosen(settings, changes)))


def _chosen(settings: Settings | None, changes: Mapping[str, Any]) -> Settings:
    chosen = (settings or Settings()).replace(**{"detector": _RULE, **changes})
    make_detector(chosen)  # a wrong name fails here, and not in a task
    return chosen


def _call(name: str, html: Column | str, settings: Settings) -> Column:
    column: Column = _column_udf(name, settings)(html)
    return column


def _column_udf(name: str, settings: Settings) -> Any:
    field = TABLES.field(_COLUMNS[name])

    def judge(*columns: pa.Array) -> pa.Array:
        return pa.array(
            [getattr(j, field.name) for j in _judgements(settings, *columns)], field.type
        )

    judge.__name__ = name
    return _udf(judge, field.type)


def _udf(function: Any, result: pa.DataType) -> Any:
    make: Any = F.arrow_udf  # type: ignore[attr-defined]
    # Or a filter on the result makes Spark work it out twice.
    return make(function, from_arrow_type(result)).asNondeterministic()


def _judgements(
    settings: Settings, markup: pa.Array, detectors: pa.Array | None = None
) -> list[Judgement]:
    names = [None] * len(markup) if detectors is None else detectors.to_pylist()
    by_name = {name: settings.replace(detector=name or settings.detector) for name in set(names)}
    jobs = [(html, by_name[name]) for html, name in zip(markup.to_pylist(), names, strict=True)]
    return run_watched(judge_each, jobs)
