"""A run of `extract` as the driver sees it: check, plan, hand out the tasks, sum up."""

import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack
from typing import NamedTuple, Protocol

from tablejob.errors import JobStopped, UsageError
from tablejob.output import folder
from tablejob.output.metrics import Metrics, metrics_of, write_metrics
from tablejob.output.store import Store, store_at
from tablejob.output.summaries import Summary
from tablejob.pipeline import pipeline_for
from tablejob.pipeline.reading import find_inputs
from tablejob.settings import Settings
from tablejob.work.ledger import Ledger
from tablejob.work.progress import Progress
from tablejob.work.task import Outcome
from tablejob.work.units import Task, plan_units, tasks_for

# With the network down or a wrong address, a crawl would else fail slowly, 100,000 times.
_HOPELESS_DOWNLOADS = 20


class Engine(Protocol):
    """What runs the tasks, so that the rest of a run needs no Spark."""

    @property
    def cores(self) -> int: ...

    def run(
        self,
        tasks: Sequence[Task],
        store: Store,
        settings: Settings,
        tell: Callable[[Outcome], None],
    ) -> None:
        """Run each task and tell its outcome. Raises `JobStopped` at the first that stopped."""


class Result(NamedTuple):
    store: Store
    metrics: Metrics
    summaries: list[Summary]  # of the inputs that this run was given
    resumed: int  # how many of them were done before


def extract(
    names: Sequence[str],
    output: str,
    settings: Settings,
    start_engine: Callable[[], AbstractContextManager[Engine]],
    *,
    overwrite: bool = False,
    quiet: bool = True,
) -> Result:
    """Nothing is written before the call has proved right and the engine has started."""
    started = time.perf_counter()
    store, models = store_at(output, settings), pipeline_for(settings).models
    state = metrics_of("extract", settings, models, finished=False)
    earlier = folder.earlier_run(store)
    if earlier and not overwrite:
        folder.check_same_results(store, earlier, state)
        state = {**earlier, "finished": False}
    inputs, skipped = find_inputs(names, settings, folder.own_addresses(store))
    with folder.failures_as(UsageError, f"Cannot resume {store.address}"):
        ledger = Ledger(store, fresh=overwrite or not earlier)
    new, tasks = ledger.unplanned(inputs), ledger.tasks(inputs)
    left = {item.source for item in new} | {item.source for task in tasks for item in task.inputs}
    progress = Progress(quiet)
    with ExitStack() as stack:
        engine = stack.enter_context(start_engine()) if left else None
        units = plan_units(new, engine.cores, settings) if engine else []
        folder.begin(store, state, overwrite)
        stack.enter_context(folder.failures_as(JobStopped, f"Cannot write to {store.address}"))
        ledger.record(units)
        tasks = tasks_for(units, new) + tasks
        stopped = _run(engine, tasks, store, settings, progress) if engine else None
        summaries = ledger.settle()
        stopped = stopped or _unseen(left, summaries, store)
        seconds = time.perf_counter() - started
        metrics = metrics_of(
            "extract",
            settings,
            models,
            summaries,
            finished=not stopped,
            wall_seconds=state["seconds"]["wall"] + (seconds if left else 0),
            pages_per_second=progress.pages / seconds or state["rates"]["pages_per_second"],
            skipped_files=skipped,
        )
        write_metrics(store, metrics)
    if stopped:
        raise stopped
    given = {item.source for item in inputs}
    mine = [summary for summary in summaries if summary["source"] in given]
    return Result(store, metrics, mine, resumed=len(inputs) - len(left))


def _unseen(sources: set[str], summaries: list[Summary], store: Store) -> JobStopped | None:
    if missing := sources - {summary["source"] for summary in summaries}:
        return JobStopped(
            f"The tasks ended, but {len(missing):,} of their inputs are not in {store.address}; on "
            "a cluster the output must be in S3, or on a file system that all machines share."
        )
    return None


def _run(
    engine: Engine, tasks: list[Task], store: Store, settings: Settings, progress: Progress
) -> JobStopped | None:
    names = {task.unit.name for task in tasks}
    store.remove_unfinished(names)
    failed_in_a_row = 0

    def tell(outcome: Outcome) -> None:
        nonlocal failed_in_a_row
        progress.tell(outcome)
        failed_in_a_row = failed_in_a_row + 1 if outcome.downloads_failed else 0
        if failed_in_a_row >= _HOPELESS_DOWNLOADS:
            raise JobStopped(
                f"The last {failed_in_a_row} downloads all failed, so no more are tried; errors/ "
                "says why. Check the network and --base-url, then run the same command to go on."
            )

    try:
        with progress.showing(tasks):
            engine.run(tasks, store, settings, tell)
    except JobStopped as error:
        return error
    finally:
        store.remove_unfinished(names)
    return None
