"""The staged plan, in plain DataFrame code: pages, leaf tables, the UDFs, a filter, a write.

It is slower than the fused plan, which parses each page once, and it does not resume.
"""

import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cache, partial
from typing import Any

from pyspark import StorageLevel
from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import from_arrow_type

from tablejob.core.tally import COUNTS, Tally
from tablejob.corpus.stored import lacked_columns
from tablejob.errors import DAMAGE_REASONS, FAILURE_REASONS, UsageError
from tablejob.output import folder, schema
from tablejob.output.mark_index import stored_summaries
from tablejob.output.metrics import metrics_of, read_metrics, write_metrics
from tablejob.output.parquet import write_rows
from tablejob.output.schema import STRUCTURE_COLUMNS
from tablejob.output.summaries import Summary, summarise
from tablejob.pipeline import pipeline_for
from tablejob.settings import Settings
from tablejob.spark.captures import SparkPlanner, chosen_rows
from tablejob.spark.folders import read_folder, write_folder
from tablejob.spark.frames import counted_tables
from tablejob.spark.session import spark_session
from tablejob.spark.udfs import judgement, row_ratio, simple_matching
from tablejob.spark.versions import batches_of_pages, parallelism
from tablejob.storage.addresses import is_http
from tablejob.storage.opening import Input, store_at
from tablejob.storage.ranges import shared_among
from tablejob.storage.store import Store
from tablejob.work.finding import Search
from tablejob.work.judging import described_batches
from tablejob.work.run import Result

# The others follow from the rows that come out.
_FROM_READING = [name for name in COUNTS if name not in ("genuine_tables", "errors")]
# These use the context and join nested tables, which a column UDF cannot.
_NEED_THE_PAGE = ("rules", "learned")
_PLACE = ("source", "record_offset", "url")


def score(
    names: Sequence[str], output: str, settings: Settings, overwrite: bool, verbose: bool = False
) -> Result:
    """Score the leaf tables of archives, or the `html` of one earlier `--keep all` run."""
    started = time.perf_counter()
    store, models = store_at(output, settings), pipeline_for(settings).models
    earlier = _earlier_run(names, store, settings)
    if folder.earlier_run(store) and not overwrite:
        raise UsageError(
            f"{store.address} holds an output already; give --overwrite to replace it."
        )
    with ExitStack() as cached:
        session = cache(lambda: cached.enter_context(spark_session(settings.master, verbose)))
        search = Search(settings, store, lambda: SparkPlanner(session()), afresh=True)
        work = search.no_work() if earlier else search.work(names)
        spark, inputs = session(), work.inputs
        cached.enter_context(batches_of_pages(spark))
        folder.claim_whole(store, cached)
        lacks = lacked_columns(folder.existing_run(earlier)) if earlier else []
        opening = {**metrics_of("score", settings, models, finished=False), "lacks": lacks}
        folder.begin(store, opening, overwrite, spared=work.plan_files)
        if earlier:
            rows, skipped = chosen_rows(_stored_rows(spark, earlier), settings)
            judged = _with_structure(_judged(rows, settings, F.lit(True)), settings)
        else:
            judged = _judged_pages(spark, inputs, shared_among(parallelism(spark), settings))
        # The rejected tables have been judged, and are now only counted.
        judged = _cached(judged if settings.keep == "all" else _lean(judged), cached)
        known = _stored_summaries(earlier, skipped) if earlier else _counts(judged, inputs)
        write_folder(_kept(judged, settings), store, "tables")
        write_folder(judged.where("error is not null").select(*_PLACE, "error.*"), store, "errors")
        summaries = _summaries(judged, known)
    write_rows(store, "inputs/part-00000.parquet", summaries, schema.INPUTS)
    seconds = time.perf_counter() - started
    rate = sum(summary["pages"] for summary in summaries) / seconds
    metrics = metrics_of(
        "score", settings, models, summaries, wall_seconds=seconds, pages_per_second=rate
    )
    metrics["counts"]["skipped_captures"] = work.skipped_captures
    metrics["lacks"] = lacks
    write_metrics(store, metrics)
    return Result(store, metrics, summaries, resumed=0)


def _judged_pages(spark: SparkSession, inputs: Sequence[Input], settings: Settings) -> DataFrame:
    """Only its page can tell a table's title, so the tables to be kept are described there.

    One that is rejected there comes with nothing but its markup, and stays rejected.
    """
    rows = counted_tables(spark, inputs, settings)
    if settings.detector not in _NEED_THE_PAGE:
        return _judged(rows, settings, only_if=F.col("genuine") | F.lit(settings.keep == "all"))
    leaf = F.when(F.col("is_leaf"), F.col("html"))
    measures = _measures(leaf, settings.replace(detector="all"))
    return rows.withColumns({name: F.coalesce(new, name) for name, new in measures.items()})


def _measures(html: Column | str, settings: Settings) -> dict[str, Column]:
    chosen: dict[str, Any] = {"settings": settings, "detector": settings.detector}
    return {
        "row_ratio": row_ratio(html, **chosen),
        "simple_matching": simple_matching(html, **chosen),
    }


def _judged(rows: DataFrame, settings: Settings, only_if: Column) -> DataFrame:
    """Only HTML is judged: a workbook's tables and the rows of errors stay as they are."""
    scored = rows.withColumns({**_measures("html", settings), "all": judgement("html", settings)})
    fresh = {name: F.col(f"all.{name}") for name in ("row_distance", "genuine", "score", "reason")}
    fresh["detector"] = F.lit(settings.detector)
    is_html = F.col("html").isNotNull() & only_if
    judged = scored.withColumns(
        {k: F.when(is_html, v).otherwise(F.col(k)) for k, v in fresh.items()}
    )
    has_structure = F.col("genuine") & F.lit(settings.structure)
    structure = {name: F.when(has_structure, F.col(name)) for name in STRUCTURE_COLUMNS}
    return judged.withColumns(structure).select(rows.columns)


def _with_structure(rows: DataFrame, settings: Settings) -> DataFrame:
    if not settings.structure:
        return rows
    return rows.mapInArrow(partial(described_batches, settings=settings), rows.schema)


def _kept(judged: DataFrame, settings: Settings) -> DataFrame:
    tables = judged.where("table_id is not null")
    tables = tables if settings.keep == "all" else tables.where("genuine")
    return tables if settings.markup else tables.withColumn("html", _null("html"))


def _null(column: str) -> Column:
    return F.lit(None).cast(from_arrow_type(schema.TABLES.field(column).type))


def _lean(judged: DataFrame) -> DataFrame:
    large = ("html", "cells", "links", "text_before", "text_after")
    return judged.withColumns({name: F.when(F.col("genuine"), F.col(name)) for name in large})


def _cached(frame: DataFrame, stack: ExitStack) -> DataFrame:
    stack.callback(frame.persist(StorageLevel.DISK_ONLY).unpersist)
    return frame


def _earlier_run(names: Sequence[str], output: Store, settings: Settings) -> Store | None:
    if len(names) != 1 or is_http(names[0]):
        return None
    store = store_at(names[0], settings)
    with folder.failures_as(UsageError, f"Cannot read {store.address}"):
        metrics = read_metrics(store)
    if not metrics:
        return None
    if store.address == output.address:
        raise UsageError("The output must be another folder than the run that is scored again.")
    if metrics["settings"].get("keep") != "all" or not metrics["settings"].get("markup"):
        raise UsageError("Only a run with --keep all and without --no-html can be scored again.")
    return store


def _stored_rows(spark: SparkSession, store: Store) -> DataFrame:
    errors = read_folder(spark, store, "errors")
    errors = errors.select(*_PLACE, F.struct("reason", "detail").alias("error"))
    return read_folder(spark, store, "tables").unionByName(errors, allowMissingColumns=True)


def _stored_summaries(store: Store, skipped: dict[str, int]) -> dict[str, Summary]:
    summaries = {row["source"]: row for row in stored_summaries(store)}
    for source, row in summaries.items():
        row["skipped_tables"] = (row["skipped_tables"] or 0) + skipped.get(source, 0)
    return summaries


def _counts(judged: DataFrame, inputs: Sequence[Input]) -> dict[str, Summary]:
    sums = [F.sum(f"counts.{name}").alias(name) for name in _FROM_READING]
    rows = judged.where("counts is not null").groupBy("source").agg(*sums).collect()
    counts = {row.source: row.asDict() for row in rows}
    return {item.source: {**counts.get(item.source, {}), "size": item.size} for item in inputs}


def _summaries(judged: DataFrame, known: dict[str, Summary]) -> list[Summary]:
    tallies: dict[str, Tally] = defaultdict(Tally)
    groups = judged.groupBy("source", "genuine", "reason", F.col("error.reason"))
    for source, genuine, rejection, error, count in groups.count().collect():
        tally = tallies[source]
        if error:
            tally.counts["errors"] += count
            tally.error_reasons[error] += count
            tally.damaged |= error in DAMAGE_REASONS
            tally.failed |= error in FAILURE_REASONS
        else:
            tally.counts["genuine_tables"] += count * bool(genuine)
            tally.rejections.update({rejection: count} if rejection else {})
    return [
        summarise(
            source,
            before.get("size"),
            tallies[source],
            **{name: before.get(name) or 0 for name in _FROM_READING},
        )
        for source, before in known.items()
    ]
