"""A run of `extract` as the driver sees it: check, claim, plan, hand out the tasks, sum up."""

import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import replace
from functools import cache
from typing import NamedTuple, Protocol

from tablejob.core.compiled import COMPILED
from tablejob.errors import JobStopped, TablejobError, UsageError
from tablejob.output import folder
from tablejob.output.claims import RunClaim, Scope, claimed
from tablejob.output.metrics import Metrics, write_metrics
from tablejob.output.ownership import LOCKS
from tablejob.output.summaries import Summary
from tablejob.pipeline import pipeline_for
from tablejob.settings import Settings
from tablejob.storage.opening import Input, is_gone, store_at
from tablejob.storage.ranges import shared_among
from tablejob.storage.store import Store
from tablejob.work.accounts import Accounts
from tablejob.work.capture_plans import Planner
from tablejob.work.estimate import Estimate, estimate_of
from tablejob.work.finding import Search
from tablejob.work.ledger import Ledger
from tablejob.work.progress import Progress
from tablejob.work.recutting import miscut
from tablejob.work.stopping import Setback, Streaks
from tablejob.work.task import TaskOutcome
from tablejob.work.units import Task, plan_units, tasks_for


class Engine(Protocol):
    """What runs the tasks, so that the rest of a run needs no Spark."""

    @property
    def cores(self) -> int: ...

    @property
    def planner(self) -> Planner: ...

    def run(
        self,
        tasks: Sequence[Task],
        store: Store,
        settings: Settings,
        tell: Callable[[TaskOutcome], None],
    ) -> None:
        """Run each task and tell its outcome. Raises `JobStopped` at the first that stopped."""


class Result(NamedTuple):
    store: Store
    metrics: Metrics
    summaries: list[Summary]  # of the inputs that this run was given
    resumed: int  # how many of them were done before
    setbacks: Mapping[str, Setback] = {}  # of this run's attempts, by source
    unread: Sequence[str] = ()  # what other runs have planned and not done

    @property
    def was_slow(self) -> bool:
        """Whether the driver, or an executor, lacked the compiled core."""
        return not COMPILED or any(row.get("kernel") is False for row in self.summaries)


def extract(
    names: Sequence[str],
    output: str,
    settings: Settings,
    start_engine: Callable[[], AbstractContextManager[Engine]],
    *,
    overwrite: bool = False,
    quiet: bool = True,
    application: str | None = None,
) -> Result:
    """Nothing but a plan of captures is written before the call has proved right.

    All attempts of a cluster's `application` overwrite only once between them.
    """
    store = store_at(output, settings)
    run = _Run(store, settings, Accounts(store, settings, overwrite, application), quiet)
    with ExitStack() as stack:
        engine = cache(lambda: stack.enter_context(start_engine()))
        run.find(names, lambda: engine().planner)
        if result := run.result_if_up_to_date():
            return result
        if run.has_work():
            engine()
        with folder.failures_as(UsageError, f"Cannot write to {run.store.address}"):
            claim = run.claim(stack)
            tasks = run.begin(engine)
        stopped = run.work(engine(), tasks, claim) if tasks else None
        return run.end(tasks, claim, stopped)


def dry_run(
    names: Sequence[str],
    output: str | None,
    settings: Settings,
    start_engine: Callable[[], AbstractContextManager[Engine]],
    *,
    overwrite: bool = False,
    quiet: bool = True,
) -> Estimate:
    """What `extract` would still have to do. Nothing is written, and no archive is fetched."""
    with ExitStack() as stack:
        planner = cache(lambda: stack.enter_context(start_engine()).planner)
        if output is None:
            pipeline_for(settings)  # a wrong setting is refused here too
            search = Search(settings, None, planner, quiet=quiet)
            return estimate_of(search.work(names).inputs, 0, settings)
        store = store_at(output, settings)
        run = _Run(store, settings, Accounts(store, settings, overwrite), quiet)
        run.find(names, planner, dry=True)
        return run.estimate()


class _Run:
    def __init__(self, store: Store, settings: Settings, accounts: Accounts, quiet: bool) -> None:
        self.store, self._settings, self._quiet = store, settings, quiet
        self._started = time.perf_counter()
        self._accounts, self._overwrite = accounts, accounts.overwrites
        self._ledger = Ledger(store, settings, quiet)
        self._progress = Progress(quiet)
        self._inputs: list[Input] = []
        self._plan_files: frozenset[str] = frozenset()
        self._untried: set[str] = set()
        self._setbacks: dict[str, Setback] = {}

    def find(self, names: Sequence[str], planner: Callable[[], Planner], dry: bool = False) -> None:
        accounts = self._accounts
        search = Search(self._settings, self.store, planner, self._overwrite, dry, self._quiet)
        if self._settings.captures and accounts.earlier() and not dry:
            # Another list is refused before its plan is written.
            accounts.choose_captures(replace(search, dry=True).work(names).digest)
        work = search.work(names)
        accounts.choose_captures(work.digest)
        accounts.skipped_files, accounts.skipped_captures = (
            work.skipped_files,
            work.skipped_captures,
        )
        self._inputs, self._plan_files = work.inputs, work.plan_files
        self._refresh()
        given = {item.source for item in self._inputs}
        others = [source for source in self._ledger.unread() if source not in given]
        # Nobody can name a file that was planned and then removed, so it is ended as missing.
        if others and all(is_gone(source, self._settings) for source in others):
            with folder.failures_as(UsageError, f"Cannot resume {self.store.address}"):
                if RunClaim(self.store).is_alone():
                    self._inputs += (Input(source, source) for source in others)

    def estimate(self) -> Estimate:
        due = _sources_of(self._ledger.tasks(self._inputs))
        left = [
            *self._ledger.unplanned(self._inputs),
            *(i for i in self._inputs if i.source in due),
        ]
        return estimate_of(left, len(self._inputs) - len(left), self._settings)

    def has_work(self) -> bool:
        return bool(self._ledger.unplanned(self._inputs) or self._ledger.tasks(self._inputs))

    def result_if_up_to_date(self) -> Result | None:
        if self.has_work() or self._ledger.unsettled():
            return None
        if not (metrics := self._accounts.if_true(self._ledger.summaries(), self._ledger.unread())):
            return None
        with folder.failures_as(UsageError, f"Cannot write to {self.store.address}"):
            self._ledger.index.save()
        return self._result(metrics, [])

    def claim(self, stack: ExitStack) -> RunClaim:
        claim = RunClaim(self.store)
        stack.callback(claim.release)
        if self._overwrite:
            claim.take(Scope())
            return claim
        sources = frozenset(item.source for item in self._inputs)
        while True:
            units = frozenset(self._ledger.units_of(self._inputs))
            claim.take(Scope(self._accounts.recipe, sources, units))
            self._refresh()
            if self._ledger.units_of(self._inputs).keys() <= units:
                return claim
            claim.release()  # another run has planned some of them meanwhile

    def begin(self, engine: Callable[[], Engine]) -> list[Task]:
        """Plan what is new, and return the tasks."""
        ledger, inputs = self._ledger, self._inputs
        mine = ledger.units_of(inputs)
        ledger.remove_unfinished(mine)
        if ledger.repair(mine):
            self._refresh()
        tasks = ledger.tasks(inputs)
        retired = miscut(tasks, mine.values(), self._settings)
        new = [*ledger.unplanned(inputs), *retired]
        if inputs and not new and not tasks:  # with no input at all, the output must still open
            return []
        units = plan_units(new, engine().cores, self._settings) if new else []
        with claimed(self.store, folder=LOCKS):
            opening = self._accounts.opening()
            folder.begin(self.store, opening, self._overwrite, self._quiet, self._plan_files)
            ledger.record(units, [part for parts in retired.values() for part in parts])
        ledger.index.save()
        self._untried = {*ledger.unread(), *(item.source for item in new)}
        standing = [task for task in tasks if task.inputs[0] not in retired]
        return tasks_for(units, new, ledger.format_version) + standing

    def work(self, engine: Engine, tasks: list[Task], claim: RunClaim) -> BaseException | None:
        """Returns what stopped the run, if anything did."""
        streaks, settings = Streaks(self._untried), self._settings
        if any(item.wanted for task in tasks for item in task.inputs):
            downloads = sum(task.downloads for task in tasks)
            settings = shared_among(min(engine.cores, downloads), settings)

        def tell(outcome: TaskOutcome) -> None:
            self._progress.tell(outcome)
            self._setbacks.update((setback.source, setback) for setback in outcome.setbacks)
            claim.check()
            streaks.tell(outcome.setbacks, outcome.inputs)

        try:
            with self._progress.showing(tasks):
                engine.run(tasks, self.store, settings, tell)
        except (JobStopped, KeyboardInterrupt) as error:
            return error
        return None

    def end(self, tasks: list[Task], claim: RunClaim, stopped: BaseException | None) -> Result:
        """What stopped the run is the one to tell, also if summing up fails for the same cause."""
        claim.check()
        try:
            with folder.failures_as(JobStopped, f"Cannot write to {self.store.address}"):
                self._refresh()  # the long part, before others have to wait
                stopped = stopped or self._unseen(tasks)
                metrics = self._sum_up(tasks, claim, is_stopped=bool(stopped))
        except TablejobError as error:
            raise stopped or JobStopped(str(error)) from None
        if stopped:
            raise stopped
        return self._result(metrics, tasks)

    def _sum_up(self, tasks: list[Task], claim: RunClaim, is_stopped: bool) -> Metrics:
        """Runs that share an output do this one at a time, so the last of them sees all."""
        ledger = self._ledger
        with claimed(self.store, folder=LOCKS):
            self._refresh()
            ledger.remove_unfinished({task.unit.name for task in tasks})
            ledger.settle()
            ledger.index.save()
            metrics = self._accounts.closing(
                ledger.summaries(),
                finished=not is_stopped and not ledger.unread() and claim.is_alone(),
                seconds=time.perf_counter() - self._started if tasks else 0,
                inherited_seconds=0 if self._overwrite else claim.inherited_seconds,
                pages=self._progress.pages,
            )
            write_metrics(self.store, metrics)
            claim.release()
        return metrics

    def _refresh(self) -> None:
        if earlier := self._accounts.earlier():
            with folder.failures_as(UsageError, f"Cannot resume {self.store.address}"):
                self._ledger.refresh(earlier)

    def _unseen(self, tasks: list[Task]) -> JobStopped | None:
        if missing := _sources_of(tasks).intersection(self._ledger.unread()):
            return JobStopped(
                f"The tasks ended, but {len(missing):,} of their inputs are not in "
                f"{self.store.address}; on a cluster the output must be in a cloud's storage, in "
                "HDFS, or on a file system that all machines share."
            )
        return None

    def _result(self, metrics: Metrics, tasks: list[Task]) -> Result:
        given = {item.source for item in self._inputs}
        mine = [summary for summary in self._ledger.summaries() if summary["source"] in given]
        resumed = len(given - _sources_of(tasks))
        return Result(self.store, metrics, mine, resumed, self._setbacks, self._ledger.unread())


def _sources_of(tasks: Sequence[Task]) -> set[str]:
    return {item.source for task in tasks for item in task.inputs}
