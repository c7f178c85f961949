"""DataFrame functions: from archives to pages, and from pages to tables.

What cannot be read is never dropped: it is a row whose `error` holds the reason.
"""

import os
from collections.abc import Iterable, Sequence
from functools import partial
from os import PathLike
from typing import Any, TypeAlias

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.pandas.types import from_arrow_schema

from tablejob.errors import UsageError
from tablejob.output.schema import STRUCTURE_COLUMNS
from tablejob.pipeline import pipeline_for
from tablejob.pipeline.reading import find_inputs
from tablejob.settings import Settings, chosen_settings
from tablejob.spark.spread import spread
from tablejob.spark.versions import parallelism
from tablejob.storage.opening import Input
from tablejob.work.batches import (
    COUNTED_TABLES,
    PAGE_TABLES,
    PAGES,
    counted_batches,
    page_batches,
    table_batches,
)
from tablejob.work.judging import Judgement
from tablejob.work.units import plan_lanes

Names: TypeAlias = str | PathLike[str] | Iterable[str | PathLike[str]]


def names_of(inputs: Names) -> list[str]:
    names = [inputs] if isinstance(inputs, str | PathLike) else inputs
    return [os.fspath(name) for name in names]


def read_pages(
    spark: SparkSession,
    inputs: Names,
    *,
    settings: Settings | None = None,
    **changes: Any,
) -> DataFrame:
    """One row for each page of the inputs, with its decoded `html`. Inputs are as for the job."""
    chosen = chosen_settings(settings, changes)
    found, _ = find_inputs(names_of(inputs), chosen)
    lanes = plan_lanes(found, parallelism(spark), chosen)
    return spread(spark, lanes, partial(page_batches, settings=chosen), PAGES)


def page_tables(pages: DataFrame, *, settings: Settings | None = None, **changes: Any) -> DataFrame:
    """The tables that `tablejob extract` would write for these pages, by any detector.

    `pages` needs a column `html`; `url` and the other columns of `read_pages` are used if present.
    """
    chosen = chosen_settings(settings, changes)
    pipeline_for(chosen)  # a wrong setting fails here, and not in a task
    if "html" not in pages.columns:
        raise UsageError(f"Expected pages with a column html, found {', '.join(pages.columns)}.")
    known = pages.select([name for name in PAGES.names if name in pages.columns])
    return known.mapInArrow(partial(table_batches, settings=chosen), from_arrow_schema(PAGE_TABLES))


def leaf_tables(pages: DataFrame, *, settings: Settings | None = None, **changes: Any) -> DataFrame:
    """Every leaf table with its grid, context and `html`, for the column UDFs to judge."""
    unjudged = {"detector": "all", "structure": False, "markup": True}
    tables = page_tables(pages, settings=settings, **{**changes, **unjudged})
    return tables.drop(*Judgement._fields, "detector", *STRUCTURE_COLUMNS)


def counted_tables(spark: SparkSession, inputs: Sequence[Input], settings: Settings) -> DataFrame:
    """`page_tables` of `read_pages`, with further rows that hold the `counts` of an input.

    Both steps run in one task, which spares the pages their way through Java and back.
    """
    lanes = plan_lanes(inputs, parallelism(spark), settings)
    return spread(spark, lanes, partial(counted_batches, settings), COUNTED_TABLES)
