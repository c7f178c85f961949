"""`write_corpus`: the tables of a user's own job, as a corpus that every command opens."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from os import PathLike
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from pyspark import TaskContext
from pyspark.sql import Column, DataFrame, Row
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import from_arrow_schema, from_arrow_type, to_arrow_type
from pyspark.sql.types import DataType, NullType, NumericType, StructField

from tablejob.core.tally import Tally
from tablejob.corpus.stored import (
    FROM_THE_PAGE,
    MAKING_SETTINGS,
    begin_corpus,
    is_to_be_replaced,
    not_shared,
)
from tablejob.corpus.tables_file import write_in_row_groups
from tablejob.errors import DAMAGE_REASONS, FAILURE_REASONS, JobStopped, UsageError
from tablejob.output import folder
from tablejob.output.formats import conformed
from tablejob.output.metrics import Metrics, metrics_of, write_metrics
from tablejob.output.ownership import is_within_own_folders
from tablejob.output.parquet import ParquetWriter, write_rows
from tablejob.output.schema import ERRORS, INPUTS, TABLES
from tablejob.output.summaries import Summary, summarise
from tablejob.settings import Settings, chosen_settings
from tablejob.storage.addresses import normalised
from tablejob.storage.opening import store_at
from tablejob.storage.store import Store
from tablejob.work.batches import PAGE_TABLES

_JOB = "write_corpus"
_NEEDED = ("table_id", "cells", "content_hash")
# Columns that are never null in a corpus, and what they are where a frame has none.
_DEFAULTS = {
    "genuine": "true",
    "truncated": "false",
    "copies": "1",
    "table_index": "0",
    "n_rows": "size(cells)",
    "n_cols": "coalesce(array_size(get(cells, 0)), 0)",
    "spans": "array()",
}
# The tasks tell how many rows they wrote of each sort.
_SORT = pa.schema(
    {
        **dict.fromkeys(("source", "detector", "reason", "error"), pa.string()),
        **dict.fromkeys(("genuine", "structure", "markup"), pa.bool_()),
    }
)
_COUNTED = _SORT.append(pa.field("rows", pa.int64()))


def write_corpus(
    frame: DataFrame,
    output: str | PathLike[str],
    *,
    overwrite: bool = False,
    settings: Settings | None = None,
    **changes: Any,
) -> Metrics:
    """Write rows of `page_tables`, with any columns of your own. Gives the corpus's metrics.

    Rows with an `error` go to errors/. Each partition becomes a file, and is worked out once.
    """
    started = time.perf_counter()
    chosen = chosen_settings(settings, changes)
    store, given = store_at(output, chosen), _fields_of(frame)
    own = pa.schema(_own_field(it) for it in given.values() if it.name not in PAGE_TABLES.names)
    rows = frame.select(*(_known(field, given) for field in PAGE_TABLES), *_numbered(own.names))
    lacks = [name for name in FROM_THE_PAGE if name not in given]
    _check_free(frame, store, overwrite)
    with ExitStack() as stack:
        folder.claim_whole(store, stack)
        replacing = _check_free(frame, store, overwrite)  # again, now that no other run can write
        state = {**_metrics(chosen, []), "lacks": lacks, "finished": False}
        begin_corpus(store, state, own, replacing)
        write = partial(_write_partition, store=store, schema=pa.schema([*TABLES, *own]))
        counted = rows.mapInArrow(write, from_arrow_schema(_COUNTED)).groupBy(*_SORT.names)
        sorts = counted.agg(F.sum("rows").alias("rows")).collect()
        metrics = {**state, **_metrics(chosen, sorts, time.perf_counter() - started)}
        with folder.failures_as(JobStopped, f"Cannot write to {store.address}"):
            _check_written(store, sorts)
            write_rows(store, "inputs/part-00000.parquet", _summaries(sorts), INPUTS)
            write_metrics(store, metrics)
    return metrics


def _fields_of(frame: DataFrame) -> dict[str, StructField]:
    fields = frame.schema.fields
    names = [field.name for field in fields]
    if missing := [name for name in _NEEDED if name not in names]:
        raise UsageError(
            f"Expected the rows of page_tables, but found no column {' or '.join(missing)}."
        )
    # Spark and DuckDB take Title and title for one column.
    stored = [*names, *(name for name in PAGE_TABLES.names if name not in names)]
    for name, count in Counter(map(str.lower, stored)).items():
        if count > 1:
            raise UsageError(f"The corpus would have two columns named {name}; rename yours.")
    return dict(zip(names, fields, strict=True))


def _known(field: pa.Field, given: dict[str, StructField]) -> Column:
    """A column of ours keeps its type, or no other command could read it."""
    wanted, found = from_arrow_type(field.type), given.get(field.name)
    if found and not _can_stand_for(found.dataType, wanted):
        raise UsageError(
            f"The column {field.name} must be {wanted.simpleString()}, not "
            f"{found.dataType.simpleString()}; if it is one of your own, rename it."
        )
    column = (F.col(field.name) if found else F.lit(None)).cast(wanted)
    if field.name in _DEFAULTS:
        column = F.coalesce(column, F.expr(_DEFAULTS[field.name]).cast(wanted))
    return column.alias(field.name)


def _can_stand_for(found: DataType, wanted: DataType) -> bool:
    are_numbers = isinstance(found, NumericType) and isinstance(wanted, NumericType)
    return are_numbers or found == NullType() or found.simpleString() == wanted.simpleString()


def _own_field(field: StructField) -> pa.Field:
    try:
        return pa.field(field.name, to_arrow_type(field.dataType))
    except TypeError:
        kind = field.dataType.simpleString()
        raise UsageError(f"The column {field.name} is {kind}, which cannot be stored.") from None


def _numbered(names: list[str]) -> list[Column]:
    """`mapInArrow` takes a dot in a name for the way into a struct."""
    quoted = (name.replace("`", "``") for name in names)
    return [F.col(f"`{name}`").alias(f"own_{at}") for at, name in enumerate(quoted)]


def _check_free(frame: DataFrame, store: Store, overwrite: bool) -> bool:
    """Whether there is an earlier output to replace."""
    replacing = is_to_be_replaced(store, _JOB, overwrite, "overwrite=True")
    read = (file.replace("s3a://", "s3://") for file in frame.inputFiles()) if replacing else ()
    if any(is_within_own_folders(store, normalised(file)) for file in read):
        raise UsageError(f"The frame is read from {store.address}; write it to another folder.")
    return replacing


def _write_partition(
    batches: Iterable[pa.RecordBatch], store: Store, schema: pa.Schema
) -> Iterator[pa.RecordBatch]:
    """Its files are named for the partition, so that a retry replaces them."""
    context = TaskContext.get()
    assert context
    name = f"part-{context.partitionId():05}.parquet"
    sorts: Counter[tuple[Any, ...]] = Counter()

    def tables_in(batch: pa.RecordBatch) -> pa.Table:
        rows = pa.table(batch.columns, [*PAGE_TABLES.names, *schema.names[len(TABLES) :]])
        sorts.update(_sorts_of(rows))
        failed = rows.filter(rows["error"].is_valid())
        told = {part: pc.struct_field(failed["error"], part) for part in ("reason", "detail")}
        errors.add_batch(pa.table({**{it: failed[it] for it in ERRORS.names[:3]}, **told}))
        tables = conformed(rows.filter(rows["error"].is_null()), schema)
        for column in _NEEDED:
            if tables[column].null_count:
                raise UsageError(f"A row has neither an error nor a value for {column}.")
        return tables

    with (
        ParquetWriter(store, f"errors/{name}", ERRORS) as errors,
        ParquetWriter(store, f"tables/{name}", schema) as writer,
    ):
        write_in_row_groups(writer, map(tables_in, batches))
    counted = [dict(zip(_COUNTED.names, (*sort, n), strict=True)) for sort, n in sorts.items()]
    yield pa.RecordBatch.from_pylist(counted, _COUNTED)


def _sorts_of(rows: pa.Table) -> Iterator[tuple[Any, ...]]:
    derived = {
        "error": pc.struct_field(rows["error"], "reason"),
        "structure": rows["row_roles"].is_valid(),
        "markup": rows["html"].is_valid(),
    }
    columns = (derived[name] if name in derived else rows[name] for name in _SORT.names)
    return zip(*(column.to_pylist() for column in columns), strict=True)


def _check_written(store: Store, sorts: list[Row]) -> None:
    if any(not sort.error for sort in sorts) and len(list(store.files("tables"))) < 2:
        raise not_shared(store)


def _summaries(sorts: list[Row]) -> list[Summary]:
    """Of pages, the rows tell nothing."""
    tallies: dict[str, Tally] = defaultdict(Tally)
    for sort in sorts:
        tally = tallies[sort.source or "DataFrame"]
        if sort.error:
            tally.counts["errors"] += sort.rows
            tally.error_reasons[sort.error] += sort.rows
            tally.damaged |= sort.error in DAMAGE_REASONS
            tally.failed |= sort.error in FAILURE_REASONS
        else:
            tally.counts.update(tables=sort.rows, genuine_tables=sort.rows * sort.genuine)
            tally.rejections.update({} if sort.genuine else {sort.reason or "rejected": sort.rows})
    return [summarise(source, None, tallies[source]) for source in sorted(tallies)]


def _metrics(settings: Settings, sorts: list[Row], seconds: float = 0.0) -> Metrics:
    """The settings that made the tables are null, but for those that the rows give away."""
    metrics = metrics_of(_JOB, settings, {}, _summaries(sorts), wall_seconds=seconds)
    metrics["settings"].update(dict.fromkeys(MAKING_SETTINGS))
    if tables := [sort for sort in sorts if not sort.error]:
        detectors = {sort.detector for sort in tables}
        metrics["settings"].update(
            detector=detectors.pop() if len(detectors) == 1 else None,
            keep="genuine" if all(sort.genuine for sort in tables) else "all",
            structure=any(sort.structure for sort in tables),
            markup=any(sort.markup for sort in tables),
        )
    return metrics
