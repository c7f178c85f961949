"""The measurements that are taken inside a watched child, where the job's own code runs too."""

import importlib
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from tablejob.output.plans import Unit
from tablejob.output.summaries import totals
from tablejob.settings import Settings
from tablejob.storage.opening import Input, store_at
from tablejob.work.guard import Guard
from tablejob.work.task import commit_task
from tablejob.work.units import Task


def time_job(inputs: Sequence[Input], settings: Settings, guard: Guard) -> dict[str, Any]:
    """The job's own code from files to Parquet, without Spark: the sums over its inputs."""
    task = Task(Unit(tuple(item.source for item in inputs)), tuple(inputs))
    with tempfile.TemporaryDirectory() as output:
        started = time.perf_counter()
        summaries = commit_task(task, store_at(output), settings, guard).summaries
        return {**totals(summaries), "seconds": time.perf_counter() - started}


def time_peer(read: Callable[[Sequence[Path]], int], paths: Sequence[Path], guard: Guard) -> float:
    started = time.perf_counter()
    read(paths)
    return time.perf_counter() - started


def load(modules: Sequence[str], guard: Guard) -> None:
    """Import now what would else be timed."""
    for name in ("pandas", *modules):
        importlib.import_module(name)
