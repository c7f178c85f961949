"""The fused plan: Spark hands out tasks, and each reads, judges and commits its unit."""

import uuid
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import contextmanager

import pyarrow as pa
from pyspark.sql import SparkSession

from tablejob.errors import JobStopped
from tablejob.settings import Settings
from tablejob.spark.captures import SparkPlanner
from tablejob.spark.session import failures_of_spark, spark_session
from tablejob.spark.spread import spread
from tablejob.spark.versions import Inbox, cancel_jobs, is_local, parallelism, tag_jobs
from tablejob.storage.store import Store
from tablejob.work.task import TaskOutcome, run_task
from tablejob.work.units import Task

_LOOK_SECONDS = 0.2


class SparkEngine:
    def __init__(self, spark: SparkSession) -> None:
        self._spark = spark

    @property
    def cores(self) -> int:
        return parallelism(self._spark)

    @property
    def planner(self) -> SparkPlanner:
        return SparkPlanner(self._spark)

    def run(
        self,
        tasks: Sequence[Task],
        store: Store,
        settings: Settings,
        tell: Callable[[TaskOutcome], None],
    ) -> None:
        # Spark cannot cap one job's running tasks, so each download is a job, and few run at once.
        downloads = deque([task] for task in tasks if task.downloads)
        others = [task for task in tasks if not task.downloads]
        lanes = min(settings.max_downloads, len(downloads))
        if is_local(self._spark):
            lanes = min(lanes, self.cores)
        jobs = _Jobs(self._spark, store, settings)
        with failures_of_spark(), ThreadPoolExecutor(lanes + 1) as pool:
            queues = [downloads] * lanes + ([deque([others])] if others else [])
            running = {pool.submit(jobs.work_off, queue) for queue in queues}
            try:
                while running:
                    ended, running = wait(running, _LOOK_SECONDS, FIRST_EXCEPTION)
                    jobs.report(tell)
                    for lane in ended:
                        lane.result()
            except BaseException:
                while running:  # a job may be just about to start
                    jobs.halt()
                    running = wait(running, _LOOK_SECONDS).not_done
                raise


class _Jobs:
    """The Spark jobs of one run."""

    def __init__(self, spark: SparkSession, store: Store, settings: Settings) -> None:
        self._spark, self._store, self._settings = spark, store, settings
        self._outcomes: Inbox[TaskOutcome] = Inbox(spark)
        self._told = 0
        self._tag = uuid.uuid4().hex
        self._halted = False

    def work_off(self, queue: deque[list[Task]]) -> None:
        send, store, settings = self._outcomes.send, self._store, self._settings

        def work(task: Task) -> list[pa.RecordBatch]:
            return send(run_task(task, store, settings))

        tag_jobs(self._spark, self._tag)
        while not self._halted and not any(outcome.stopped for outcome in self._untold()):
            try:
                tasks = queue.popleft()
            except IndexError:
                return
            self._outcomes.run(spread(self._spark, tasks, work, Inbox.SCHEMA, gives_rows=False))

    def report(self, tell: Callable[[TaskOutcome], None]) -> None:
        for outcome in self._untold():
            if outcome.stopped:
                raise JobStopped(outcome.stopped)
            tell(outcome)
            self._told += 1

    def halt(self) -> None:
        self._halted = True
        cancel_jobs(self._spark, self._tag)

    def _untold(self) -> list[TaskOutcome]:
        return self._outcomes.messages[self._told :]


@contextmanager
def spark_engine(master: str | None, verbose: bool = False) -> Iterator[SparkEngine]:
    with spark_session(master, verbose) as spark:
        yield SparkEngine(spark)
