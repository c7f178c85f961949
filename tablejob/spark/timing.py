"""Time whole jobs on a local Spark that has started and warmed up, for the benchmark."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
from pyspark.sql import SparkSession

from tablejob.settings import Settings
from tablejob.spark.engine import SparkEngine
from tablejob.spark.session import spark_session
from tablejob.spark.spread import spread
from tablejob.spark.staged import score
from tablejob.spark.versions import parallelism
from tablejob.work.memory import peak_memory
from tablejob.work.run import extract
from tablejob.work.watchdog import run_watched

_MEMORY = pa.schema({"bytes": pa.int64()})


@dataclass
class Job:
    spark: SparkSession
    settings: Settings
    staged: bool
    output: Path

    def seconds(self, names: Sequence[str]) -> float:
        started, engine = time.perf_counter(), nullcontext(SparkEngine(self.spark))
        if self.staged:
            score(names, str(self.output), self.settings, overwrite=True)
        else:
            extract(names, str(self.output), self.settings, lambda: engine, overwrite=True)
        return time.perf_counter() - started

    def worker_bytes(self) -> int:
        """The peaks of a Python worker and its watched child, added; Spark reuses both."""
        tasks = range(parallelism(self.spark))
        peaks = spread(self.spark, tasks, _peaks, _MEMORY, gives_rows=False)
        return int(max(row.bytes for row in peaks.collect()))


@contextmanager
def warm_job(
    settings: Settings, cores: int, staged: bool, names: Sequence[str], output: Path
) -> Iterator[Job]:
    with spark_session(f"local[{cores},4]") as spark:
        job = Job(spark, settings, staged, output)
        job.seconds(names)
        yield job


def _peaks(task: int) -> list[pa.RecordBatch]:
    return [pa.record_batch([[peak_memory() + run_watched(peak_memory)]], _MEMORY)]
