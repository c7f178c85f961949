"""`tablejob dedup`: a new corpus with one table for each group of duplicates."""

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import partial, reduce
from typing import Any, NamedTuple

import pyarrow as pa
from pyspark import TaskContext
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from tablejob.corpus.filters import Filters
from tablejob.corpus.merging import merged_metrics
from tablejob.corpus.stored import Corpus
from tablejob.errors import JobStopped, UsageError
from tablejob.output import folder
from tablejob.output.metrics import Metrics, write_metrics
from tablejob.output.ownership import is_within_own_folders
from tablejob.output.parquet import ParquetWriter, write_rows
from tablejob.output.schema import INPUTS, TABLES
from tablejob.settings import MIB, Settings
from tablejob.spark.dedup_near import without_near_duplicates
from tablejob.spark.dedup_places import Places
from tablejob.spark.folders import read_folder, write_folder
from tablejob.spark.session import spark_session
from tablejob.spark.versions import settled
from tablejob.storage.store import Store

_FILE_BYTES = 128 * MIB
_ROW_GROUP_BYTES = 16 * MIB
_ERRORS_A_FILE = 2_000_000
_NOTHING = pa.schema({"nothing": pa.bool_()})


class Request(NamedTuple):
    runs: Sequence[Corpus]
    output: Store
    settings: Settings
    filters: Filters
    near: bool = False


def dedup(request: Request, overwrite: bool = False, verbose: bool = False) -> Metrics:
    """Nothing is written before the call has proved right and Spark has started."""
    started = time.perf_counter()
    runs, output, settings, filters, _ = request
    _check(request, overwrite)
    summaries = [summary for run in runs for summary in run.summaries(quiet=False)]
    metrics = merged_metrics(runs, summaries, settings, filters)
    with spark_session(settings.master, verbose) as spark, ExitStack() as stack:
        folder.claim_whole(output, stack)
        replacing = _check(request, overwrite)  # again, now that no other run can write
        places = Places(spark, [file for run in runs for file in run.files])
        survivors, counts = _survivors(places, request)
        folder.begin(output, metrics, replacing, quiet=False)
        _write_tables(survivors, places, output)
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
        "unfinished_runs": [run.store.address for run in request.runs if run.warning],
        "filters": request.filters.described(),
        "near": request.near,
    }


def _check(request: Request, overwrite: bool) -> bool:
    """Whether there is an earlier output to replace."""
    output = request.output
    for run in request.runs:
        request.filters.check_against(run)
        is_inside = is_within_own_folders(output, run.store.address)
        if run.store.address == output.address or run.owns(output.address) or is_inside:
            raise UsageError(f"The output would write over {run.store.address}; choose another.")
    earlier = folder.earlier_run(output)
    was_interrupted = earlier and earlier["job"] == "dedup" and not earlier["finished"]
    if earlier and not overwrite and not was_interrupted:
        raise UsageError(
            f"{output.address} holds an output already; give --overwrite to replace it."
        )
    return bool(earlier)


def _survivors(places: Places, request: Request) -> tuple[DataFrame, dict[str, Any]]:
    keys = settled(places.keys(request.filters))
    passing = keys.where("passes")
    distinct = unique = settled(_one_of_each_grid(passing))
    if request.near:
        unique = settled(without_near_duplicates(distinct, places, request.settings.near_threshold))
    read, passed, grids, left = (frame.count() for frame in (keys, passing, distinct, unique))
    limit = request.filters.limit
    written = left if limit is None else min(left, limit)
    counts = {
        "tables_read": read,
        "filtered_out": read - passed,
        "exact_duplicates": passed - grids,
        "near_duplicates": grids - left,
        "over_limit": left - written,
        "tables_written": written,
    }
    return settled(unique.orderBy("place").limit(written)) if written < left else unique, counts


def _one_of_each_grid(keys: DataFrame) -> DataFrame:
    """An aggregate, not a window: each task reduces its own copies before anything is shuffled."""
    flaws = F.expr("2 * int(not genuine) + int(truncated)").alias("flaws")
    undated = F.isnull("fetched_at")
    rank = F.struct(flaws, undated, "fetched_at", "table_id", "source", "place", "bytes")
    groups = keys.groupBy("content_hash").agg(
        F.min(rank).alias("best"), F.sum("copies").alias("copies")
    )
    return groups.select("content_hash", "copies", "best.flaws", "best.place", "best.bytes")


def _write_tables(survivors: DataFrame, places: Places, output: Store) -> None:
    size = survivors.agg(F.sum("bytes")).collect()[0][0] or 0
    if files := math.ceil(size / _FILE_BYTES):
        write = partial(_write_file, output=output)
        places.visit(survivors, files, TABLES.names, write, _NOTHING).collect()


def _write_file(parts: Iterator[pa.Table], output: Store) -> Iterator[pa.RecordBatch]:
    """Named for its partition, so that a retry replaces it."""
    context = TaskContext.get()
    assert context
    with ParquetWriter(output, f"tables/part-{context.partitionId():05}.parquet", TABLES) as writer:
        group, size = [TABLES.empty_table()], 0
        for part in parts:
            group.append(part.select(TABLES.names))
            if (size := size + part.nbytes) >= _ROW_GROUP_BYTES:
                writer.add_batch(pa.concat_tables(group))
                group, size = group[:1], 0
        writer.add_batch(pa.concat_tables(group))
    yield from ()


def _copy_errors(spark: SparkSession, request: Request, count: int) -> None:
    if count:
        frames = [read_folder(spark, run.store, "errors") for run in request.runs]
        errors = reduce(lambda errors, more: errors.unionByName(more), frames)
        write_folder(
            errors.repartition(math.ceil(count / _ERRORS_A_FILE)), request.output, "errors"
        )
