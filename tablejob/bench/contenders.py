"""Everything that the benchmark times. Each gives its seconds for one copy of the input."""

import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from tablejob.bench import probes
from tablejob.bench.peers import PEERS, Peer
from tablejob.detect.detectors import NAMES
from tablejob.settings import Settings
from tablejob.storage.opening import Input
from tablejob.work.watchdog import run_watched

GROUPS = ("peers", "process", "detectors", "spark", "cores", "plans")
RULE = {"detector": "rl+cs+dg", "structure": False}

Sample = dict[str, Any]  # `seconds`, and whatever else was seen


class Contender(NamedTuple):
    key: str
    group: str
    title: str
    measure: Callable[[], Sample]
    cores: int = 1
    unable: str | None = None  # why it cannot run here


def contenders(
    inputs: Sequence[Input], settings: Settings, copies: int, scratch: Path
) -> list[Contender]:
    """In the order of running: what is compared runs close together, as machines drift."""
    rule, cores = settings.replace(**RULE), os.cpu_count() or 1
    paths = [Path(item.address) for item in inputs]
    on_spark = partial(_on_spark, _Copies(paths, scratch), copies)
    here = partial(run_watched, probes.time_job, inputs)
    return [
        *_peers(paths),
        Contender("spark-rule", "spark", "rule, no structure, on Spark", on_spark(rule, 1)),
        Contender("process-rule", "process", "rule, no structure", partial(here, rule)),
        Contender("process", "process", "whole job", partial(here, settings)),
        Contender("spark", "spark", "whole job, on Spark", on_spark(settings, 1)),
        Contender("cores", "cores", "whole job, on Spark", on_spark(settings, cores), cores),
        Contender("machine", "cores", "whole job", _side_by_side(inputs, settings, cores), cores),
        Contender("staged", "plans", "rule, no structure, staged", on_spark(rule, 1, staged=True)),
        *(
            Contender(name, "detectors", name, partial(here, rule.replace(detector=name)))
            for name in NAMES
        ),
    ]


def _peers(paths: Sequence[Path]) -> Iterator[Contender]:
    def measure(peer: Peer) -> Sample:
        run_watched(probes.load, peer.modules)
        return {"seconds": run_watched(probes.time_peer, peer.read, paths)}

    for peer in PEERS:
        readable = [path.name.endswith(peer.endings) for path in paths]
        unable = None if all(readable) else f"reads only {', '.join(peer.endings)}"
        if not all(map(find_spec, peer.modules)):
            unable = "needs the extra `bench`"
        if any(readable):
            yield Contender(peer.key, "peers", peer.title, partial(measure, peer), unable=unable)


def _side_by_side(inputs: Sequence[Input], settings: Settings, cores: int) -> Callable[[], Sample]:
    """One process for each core and no Spark: how well the machine itself scales."""
    pool = ThreadPoolExecutor(cores)  # each thread keeps its own child, warm from the first pass

    def one_pass() -> float:
        jobs = [pool.submit(run_watched, probes.time_job, inputs, settings) for _ in range(cores)]
        return float(max(job.result()["seconds"] for job in jobs))

    return lambda: {"seconds": [one_pass(), one_pass()][-1] / cores}


class _Copies:
    """The inputs under other names, since the job reads a file only once."""

    def __init__(self, paths: Sequence[Path], scratch: Path) -> None:
        self._paths, self.scratch = paths, scratch

    def names(self, copies: int) -> list[str]:
        names = []
        for copy in range(copies):
            for number, path in enumerate(self._paths):
                names.append(self.scratch / f"{copy}-{number}-{path.name}")
                if not names[-1].exists():
                    try:
                        names[-1].hardlink_to(path)
                    except OSError:
                        shutil.copyfile(path, names[-1])
        return list(map(str, names))


def _on_spark(
    files: _Copies, copies: int, settings: Settings, cores: int, staged: bool = False
) -> Callable[[], Sample]:
    """Many copies against one, so that what a job costs whatever its size falls out."""

    def measure() -> Sample:
        from tablejob.spark.timing import warm_job

        with warm_job(settings, cores, staged, files.names(1), files.scratch / "out") as job:
            few, many = (job.seconds(files.names(count)) for count in (1, copies))
            return {"seconds": (many - few) / (copies - 1), "worker_bytes": job.worker_bytes()}

    return measure
