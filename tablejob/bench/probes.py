"""The measurements that are taken inside a watched child, where the job's own code runs too."""

import importlib
import resource
import sys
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


def peak_memory(guard: Guard | None = None) -> int:
    """The most bytes that this process has had resident."""
    status = Path("/proc/self/status")
    if status.exists():  # on Linux, getrusage would count the parent's memory too
        return int(status.read_text().partition("VmHWM:")[2].split()[0]) * 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak if sys.platform == "darwin" else peak * 1024


def load(modules: Sequence[str], guard: Guard) -> None:
    """Import now what would else be timed."""
    for name in ("pandas", *modules):
        importlib.import_module(name)
