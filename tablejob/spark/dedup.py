"""`tablejob dedup`: a new corpus with one table for each group of duplicates."""

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import partial, reduce
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from pyspark import TaskContext
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from tablejob.corpus.filters import Filters
from tablejob.corpus.merging import merged_metrics, merged_own_columns
from tablejob.corpus.outcomes import PASSES, columns_for, left_out_for_null, outcomes_in
from tablejob.corpus.places import places_of
from tablejob.corpus.stored import Corpus, begin_corpus, is_to_be_replaced
from tablejob.corpus.tables_file import RowGroup, write_in_row_groups
from tablejob.errors import JobStopped, UsageError
from tablejob.output import folder
from tablejob.output.metrics import Metrics, write_metrics
from tablejob.output.ownership import is_within_own_folders
from tablejob.output.parquet import ParquetWriter, write_rows
from tablejob.output.schema import INPUTS, TABLES
from tablejob.settings import MIB, Settings
from tablejob.spark.dedup_near import resembling, without_near_duplicates
from tablejob.spark.folders import read_folder, write_folder
from tablejob.spark.session import spark_session
from tablejob.spark.versions import settled
from tablejob.spark.visiting import Places, merge_join
from tablejob.storage.store import Store

_FILE_BYTES = 128 * MIB
_ERRORS_A_FILE = 2_000_000
_NOTHING = pa.schema({"nothing": pa.bool_()})
# What tells a table from others, and what ranks it among its duplicates.
_KEY_COLUMNS = (
    "content_hash",
    "copies",
    "genuine",
    "truncated",
    "fetched_at",
    "table_id",
    "source",
)
_FOUND = pa.schema({"place": pa.int64(), "bytes": pa.int64(), "outcome": pa.int32()})


class Request(NamedTuple):
    runs: Sequence[Corpus]
    output: Store
    settings: Settings
    filters: Filters
    near: bool = False
    against: Sequence[Corpus] = ()


def dedup(request: Request, overwrite: bool = False, verbose: bool = False) -> Metrics:
    """Nothing is written before the call has proved right and Spark has started."""
    started = time.perf_counter()
    runs, output, settings, filters, *_ = request
    _check(request, overwrite)
    own_columns = merged_own_columns(runs)
    summaries = [summary for run in runs for summary in run.summaries(quiet=False)]
    metrics = merged_metrics(runs, summaries, settings, filters)
    with spark_session(settings.master, verbose) as spark, ExitStack() as stack:
        folder.claim_whole(output, stack)
        replacing = _check(request, overwrite)  # again, now that no other run can write
        places = Places(spark, [file for run in runs for file in run.files])
        survivors, counts = _survivors(spark, places, request)
        begin_corpus(output, metrics, own_columns, replacing)
        _write_tables(survivors, places, output, pa.schema([*TABLES, *own_columns]))
        for corpus in (*runs, *request.against):
            corpus.check_unchanged()
        _copy_errors(spark, request, metrics["counts"]["errors"])
        with folder.failures_as(JobStopped, f"Cannot write to {output.address}"):
            write_rows(output, "inputs/part-00000.parquet", summaries, INPUTS)
            metrics["seconds"]["wall"] = time.perf_counter() - started
            metrics.update(finished=True, dedup={**_described(request), **counts})
            write_metrics(output, metrics)
    return metrics


def _described(request: Request) -> dict[str, Any]:
    return {
        "runs": [run.store.address for run in request.runs],
        "against": [run.store.address for run in request.against],
        "unfinished_runs": [
            run.store.address for run in (*request.runs, *request.against) if run.warning
        ],
        "filters": request.filters.described(),
        "near": request.near,
    }


def _check(request: Request, overwrite: bool) -> bool:
    """Whether there is an earlier output to replace."""
    output = request.output
    for run in request.runs:
        request.filters.check_against(run)
    for run in (*request.runs, *request.against):
        is_inside = is_within_own_folders(output, run.store.address)
        if run.store.address == output.address or run.owns(output.address) or is_inside:
            raise UsageError(f"The output would write over {run.store.address}; choose another.")
    return is_to_be_replaced(output, "dedup", overwrite, "--overwrite")


def _survivors(
    spark: SparkSession, places: Places, request: Request
) -> tuple[DataFrame, dict[str, Any]]:
    keys = settled(_keys(places, _KEY_COLUMNS, request.filters))
    outcomes = {row[0]: row[1] for row in keys.groupBy("outcome").count().collect()}
    read, passed = sum(outcomes.values()), outcomes.get(PASSES, 0)
    distinct = _one_of_each_grid(keys.where(F.col("outcome") == PASSES))
    distinct = unique = settled(_not_held(spark, distinct, places, request))
    if request.near:
        unique = settled(without_near_duplicates(distinct, places, request.settings.near_threshold))
    grids, new = distinct.agg(F.count("*"), F.coalesce(F.sum("tables"), F.lit(0))).collect()[0]
    left, limit = unique.count() if request.near else grids, request.filters.limit
    written = left if limit is None else min(left, limit)
    counts = {
        "tables_read": read,
        "filtered_out": read - passed,
        "left_out_for_null": left_out_for_null(outcomes),
        "already_held": passed - new,
        "exact_duplicates": new - grids,
        "near_duplicates": grids - left,
        "over_limit": left - written,
        "tables_written": written,
    }
    return settled(unique.orderBy("place").limit(written)) if written < left else unique, counts


def _keys(places: Places, columns: Sequence[str], filters: Filters) -> DataFrame:
    """Of each table: these columns, its `place`, its stored `bytes`, and the filters' `outcome`."""
    schema = pa.schema([*map(TABLES.field, columns), *_FOUND])

    def keys_in(number: int, group: RowGroup) -> pa.Table:
        tables = group.read(sorted({*columns, *columns_for(filters)}))
        sizes = np.full(len(group.rows), group.bytes_a_row())
        found = [places_of(number, group.rows), sizes, outcomes_in(group, filters, tables)]
        return pa.table([*tables.select(columns).columns, *found], schema=schema)

    return places.keys(keys_in, schema)


def _not_held(
    spark: SparkSession, distinct: DataFrame, places: Places, request: Request
) -> DataFrame:
    """A corpus holds the tables of the verdict that is asked for, whatever the other filters."""
    if not request.against:
        return distinct
    theirs = Places(spark, [file for run in request.against for file in run.files])
    keys = _keys(theirs, ["content_hash"], Filters(keep=request.filters.keep))
    grids = keys.where(F.col("outcome") == PASSES).groupBy("content_hash")
    held = grids.agg(F.min("place").alias("place"))
    if not request.near:
        return merge_join(distinct, held.select("content_hash"), "content_hash", "anti")
    held = settled(held)
    new = settled(merge_join(distinct, held.select("content_hash"), "content_hash", "anti"))
    alike = resembling(new, places, held, theirs, request.settings.near_threshold)
    return merge_join(new, alike, "place", "anti")


def _one_of_each_grid(keys: DataFrame) -> DataFrame:
    """An aggregate, not a window: each task reduces its own copies before anything is shuffled."""
    flaws = F.expr("2 * int(not genuine) + int(truncated)").alias("flaws")
    undated = F.isnull("fetched_at")
    rank = F.struct(flaws, undated, "fetched_at", "table_id", "source", "place", "bytes")
    groups = keys.groupBy("content_hash").agg(
        F.min(rank).alias("best"), F.sum("copies").alias("copies"), F.count("*").alias("tables")
    )
    return groups.select(
        "content_hash", "copies", "tables", "best.flaws", "best.place", "best.bytes"
    )


def _write_tables(survivors: DataFrame, places: Places, output: Store, schema: pa.Schema) -> None:
    size = survivors.agg(F.sum("bytes")).collect()[0][0] or 0
    if files := math.ceil(size / _FILE_BYTES):
        write = partial(_write_file, output=output, schema=schema)
        places.visit(survivors.select("place", "copies"), files, schema, write, _NOTHING).collect()


def _write_file(
    parts: Iterator[tuple[pa.Table, pa.Table]], output: Store, schema: pa.Schema
) -> Iterator[pa.RecordBatch]:
    """Named for its partition, so that a retry replaces it."""
    context = TaskContext.get()
    assert context
    at = schema.names.index("copies")
    counted = (tables.set_column(at, "copies", keys["copies"]) for keys, tables in parts)
    with ParquetWriter(output, f"tables/part-{context.partitionId():05}.parquet", schema) as writer:
        write_in_row_groups(writer, counted)
    yield from ()


def _copy_errors(spark: SparkSession, request: Request, count: int) -> None:
    if count:
        frames = [read_folder(spark, run.store, "errors") for run in request.runs]
        errors = reduce(lambda errors, more: errors.unionByName(more), frames)
        write_folder(
            errors.repartition(math.ceil(count / _ERRORS_A_FILE)), request.output, "errors"
        )
