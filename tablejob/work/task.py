"""Read a task's inputs and commit its unit: tables, then errors, then the summaries as its mark."""

import time
from collections.abc import Iterator
from typing import NamedTuple

import pyarrow as pa

from tablejob.core.document import Problem
from tablejob.core.tally import Tally
from tablejob.errors import JobStopped, Refused
from tablejob.html import dom
from tablejob.output import schema
from tablejob.output.folder import failures_as
from tablejob.output.parquet import ParquetWriter, read_batches, read_rows, write_rows
from tablejob.output.store import Store
from tablejob.output.summaries import Summary, summarise, totals
from tablejob.pipeline import pipeline_for
from tablejob.pipeline.reading import read_input
from tablejob.settings import Settings
from tablejob.storage.opening import Input
from tablejob.table import Table
from tablejob.work.guard import Guard
from tablejob.work.guarded import guarded_tables
from tablejob.work.ledger import is_done
from tablejob.work.units import Task, Unit
from tablejob.work.watchdog import run_watched


class Outcome(NamedTuple):
    """What a task tells the driver, for showing progress. The counts of record are in inputs/."""

    unit: str
    pages: int = 0
    genuine_tables: int = 0
    stopped: str | None = None
    downloads_failed: bool = False  # every input of the task


class _Overtaken(Exception):
    """Another attempt has finished the task meanwhile, and its result stands."""


def run_task(task: Task, store: Store, settings: Settings) -> Outcome:
    try:
        summaries = run_watched(commit_task, task, store, settings)
    except JobStopped as error:  # returned, since Spark would answer an exception by trying again
        return Outcome(task.unit.name, stopped=str(error))
    total, statuses = totals(summaries), {summary["status"] for summary in summaries}
    failed = task.downloads and statuses == {"failed"}
    return Outcome(task.unit.name, total["pages"], total["genuine_tables"], None, failed)


def commit_task(task: Task, store: Store, settings: Settings, guard: Guard) -> list[Summary]:
    """Safe to repeat, and to interrupt anywhere. Returns the summaries of the task's inputs."""
    with failures_as(JobStopped, f"Cannot write to {store.address}"):
        try:
            return _commit(task, store, settings, guard)
        except _Overtaken:
            return []


def _commit(task: Task, store: Store, settings: Settings, guard: Guard) -> list[Summary]:
    unit, name = task.unit, f"{task.unit.name}.parquet"
    kept = _other_summaries(task, store)
    summaries = []
    with (
        ParquetWriter(store, f"errors/{name}", schema.ERRORS) as errors,
        ParquetWriter(store, f"tables/{name}", schema.TABLES) as tables,
    ):
        for writer, folder in ((tables, "tables"), (errors, "errors")) if kept else ():
            _carry_over(store, f"{folder}/{name}", {row["source"] for row in kept}, writer)
        for number, item in enumerate(task.inputs, 1):
            tally, clocks = Tally(), (time.perf_counter(), time.process_time())
            for found in _results(item, unit, settings, tally, guard, first_key=number << 32):
                with tally.stopwatch("write"):
                    _add(found, tables, errors, tally)
            if number == len(task.inputs):
                with tally.stopwatch("write"):
                    tables.flush()
            summaries.append(_summary(item, tally, *clocks))
        _other_summaries(task, store)
    write_rows(store, unit.summary_file, kept + summaries, schema.INPUTS)
    return summaries


def _other_summaries(task: Task, store: Store) -> list[Summary]:
    """Those of the unit's inputs that an earlier run has read and this task leaves alone."""
    known = {row["source"]: row for row in read_rows(store, task.unit.summary_file)}
    if all([is_done(item, known.pop(item.source, None)) for item in task.inputs]):  # noqa: C419
        raise _Overtaken
    return list(known.values())


def _carry_over(store: Store, name: str, sources: set[str], writer: ParquetWriter) -> None:
    for batch in read_batches(store, name):
        writer.add_batch(
            batch.filter(pa.array([s in sources for s in batch["source"].to_pylist()]))
        )


def _results(
    item: Input, unit: Unit, settings: Settings, tally: Tally, guard: Guard, first_key: int
) -> Iterator[Table | Problem]:
    pipeline = pipeline_for(settings)
    try:
        guard.start(first_key)  # between documents, a crash is the input's own
        documents = read_input(item, settings, tally, (unit.start, unit.end), tables_only=True)
        for key, found in enumerate(documents, first_key + 1):
            if isinstance(found, Problem):
                yield found
            else:
                yield from guarded_tables(pipeline, found, tally, guard, key)
                guard.start(first_key)
    except Refused as error:
        tally.failed = True
        yield Problem(item.source, None, None, error.reason, error.detail)
    guard.stop()


def _add(
    found: Table | Problem, tables: ParquetWriter, errors: ParquetWriter, tally: Tally
) -> None:
    if isinstance(found, Problem):
        tally.counts["errors"] += 1
        tally.error_reasons[found.reason] += 1
        errors.add(found)
    else:
        text = sum(sum(map(len, row)) for row in found.cells)
        tables.add(found, 1000 + len(found.html or "") + text + 8 * found.n_rows * found.n_cols)


def _summary(item: Input, tally: Tally, started: float, cpu_started: float) -> Summary:
    return summarise(
        item.source,
        item.size,
        tally,
        seconds=time.perf_counter() - started,
        cpu_seconds=time.process_time() - cpu_started,
        kernel=dom.KERNEL is not None,
    )
