"""One task: read its inputs into a draft, and commit that to its unit."""

import time
from collections.abc import Iterator
from typing import NamedTuple

from tablejob.core.compiled import COMPILED
from tablejob.core.document import Problem
from tablejob.core.tally import Tally
from tablejob.errors import INPUT_REASONS, WORKBOOK_REASONS, JobStopped, Refused
from tablejob.output.folder import failures_as
from tablejob.output.formats import schema_of
from tablejob.output.parquet import ParquetWriter
from tablejob.output.summaries import Summary, summarise, totals
from tablejob.pipeline import pipeline_for
from tablejob.pipeline.reading import read_input
from tablejob.settings import LIMITS, Settings, limits_of
from tablejob.storage.addresses import scheme_of
from tablejob.storage.opening import Input
from tablejob.storage.replay import Replay
from tablejob.storage.store import Store
from tablejob.work.commit import Committed, Draft
from tablejob.work.extracting import guarded_tables
from tablejob.work.guard import Guard
from tablejob.work.result_rows import RowWriter
from tablejob.work.standing import is_due, limits_met
from tablejob.work.stopping import Setback, Streaks
from tablejob.work.units import Task
from tablejob.work.watchdog import run_watched

# A guard's key is the input's number, from 1, and below it the document's.
_DOCUMENT_BITS = 32
_UNKNOWN_LIMITS = dict.fromkeys(LIMITS, 0)
_KEPT = "What an earlier attempt read is more, and stays."


class TaskOutcome(NamedTuple):
    """What a task tells the driver. The counts of record are in inputs/."""

    unit: str
    pages: int = 0
    genuine_tables: int = 0
    stopped: str | None = None
    setbacks: tuple[Setback, ...] = ()
    inputs: int = 0


class Attempt(NamedTuple):
    summaries: list[Summary]
    setbacks: list[Setback]

    def outcome(self, task: Task) -> TaskOutcome:
        total, setbacks = totals(self.summaries), tuple(self.setbacks)
        pages, tables = total["pages"], total["genuine_tables"]
        return TaskOutcome(task.unit.name, pages, tables, None, setbacks, len(self.summaries))


class _Reading(NamedTuple):
    item: Input
    tally: Tally
    cause: Problem | None
    seconds: float
    cpu_seconds: float


def run_task(task: Task, store: Store, settings: Settings) -> TaskOutcome:
    try:
        return run_watched(commit_task, task, store, settings).outcome(task)
    except JobStopped as error:  # returned, since Spark would answer an exception by trying again
        return TaskOutcome(task.unit.name, stopped=str(error))


def commit_task(task: Task, store: Store, settings: Settings, guard: Guard) -> Attempt:
    """Safe to repeat, and to interrupt anywhere."""

    def look() -> tuple[Committed, set[str]]:
        committed = Committed(store, task.unit, task.format_version, settings.keep)
        known = committed.summaries
        due = (i for i in task.inputs if is_due(i, known.get(i.source), settings, _UNKNOWN_LIMITS))
        return committed, {item.source for item in due}

    with failures_as(JobStopped, f"Cannot write to {store.address}"), Draft() as draft:
        committed, due = look()
        if not due:
            return Attempt([], [])
        # A unit of captures has hundreds of inputs, which must not all run into a ban.
        streaks = Streaks(due - committed.summaries.keys())
        readings, stopped = _read_into(draft, task, settings, guard, streaks)
        committed, due = look()
        if not due:  # another attempt has finished the task meanwhile
            return Attempt([], [])
        summaries = [_summary(reading, settings) for reading in readings]
        outdone = committed.add(draft, summaries)
    if stopped:
        raise stopped
    return Attempt(summaries, list(_setbacks(readings, outdone)))


def _read_into(
    draft: Draft, task: Task, settings: Settings, guard: Guard, streaks: Streaks
) -> tuple[list[_Reading], JobStopped | None]:
    """What was read before a streak of failures stopped the task is still to be committed."""
    readings = []
    with (
        ParquetWriter(draft, "errors", schema_of("errors", task.format_version)) as errors,
        ParquetWriter(draft, "tables", schema_of("tables", task.format_version)) as tables,
    ):
        rows = RowWriter(tables, errors)
        for number, item in enumerate(task.inputs, 1):
            lost = [spent for spent in guard.lost if max(spent.key >> _DOCUMENT_BITS, 1) == number]
            started = time.perf_counter() - sum(spent.seconds for spent in lost)
            cpu_started = time.process_time() - sum(spent.cpu_seconds for spent in lost)
            tally = Tally()
            cause = _read(task, number, settings, tally, guard, rows)
            if number == len(task.inputs):
                with tally.stopwatch("write"):
                    rows.flush()
            clocks = time.perf_counter() - started, time.process_time() - cpu_started
            readings.append(_Reading(item, tally, cause, *clocks))
            try:
                streaks.tell(list(_setbacks(readings[-1:], set())), 1)
            except JobStopped as error:
                rows.flush()
                return readings, error
    return readings, None


def _read(
    task: Task, number: int, settings: Settings, tally: Tally, guard: Guard, rows: RowWriter
) -> Problem | None:
    """Read one input. Returns the problem that says best why it is not whole."""
    item, pipeline, cause = task.inputs[number - 1], pipeline_for(settings), None
    first_key, part = number << _DOCUMENT_BITS, (task.unit.start, task.unit.end)
    scratch = guard.scratch if scheme_of(item.address) else None
    replay = Replay.in_slot(scratch, number - 1) if scratch else None
    try:
        guard.start(first_key)  # between documents, a crash is the input's own
        documents = read_input(item, settings, tally, part, tables_only=True, replay=replay)
        for key, found in enumerate(documents, first_key + 1):
            if isinstance(found, Problem):
                rows.add_problem(found, tally)
                if tally.failed or (not cause and found.reason in INPUT_REASONS):
                    cause = found
                continue
            results = guarded_tables(pipeline, found, tally, guard, key)
            guard.start(first_key)
            if results:
                with tally.stopwatch("write"):
                    rows.add_results(found, results, tally)
                if found.is_workbook and not cause:
                    problems = (each for each in results if isinstance(each, Problem))
                    cause = next((p for p in problems if p.reason in WORKBOOK_REASONS), None)
    except Refused as error:
        tally.failed = True
        rows.add_problem(cause := Problem(item.source, None, None, *error.args), tally)
    guard.stop()
    return cause


def _summary(reading: _Reading, settings: Settings) -> Summary:
    summary = summarise(
        reading.item.source,
        reading.item.size,
        reading.tally,
        seconds=reading.seconds,
        cpu_seconds=reading.cpu_seconds,
        kernel=COMPILED,
        version=reading.item.version,
    )
    return {**summary, "limits": limits_met(summary, limits_of(settings))}


def _setbacks(readings: list[_Reading], outdone: set[str]) -> Iterator[Setback]:
    for item, tally, cause, *_ in readings:
        reason, detail = (cause.reason, cause.detail) if cause else ("", "")
        if item.source in outdone:
            status = "not replaced" if tally.status == "done" else tally.status
            yield Setback(item.source, status, reason, f"{detail} {_KEPT}".lstrip())
        elif tally.status != "done":
            yield Setback(item.source, tally.status, reason, detail or "see errors/.")
