"""Run the contenders in rounds, and sum their samples up."""

import os
import platform
import tempfile
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from statistics import median
from typing import Any

from tablejob.archives.sniff import is_archive_name
from tablejob.bench import probes
from tablejob.bench.contenders import Contender, Sample, contenders
from tablejob.core.compiled import COMPILED
from tablejob.core.stopwatch import STAGES
from tablejob.core.version import VERSION
from tablejob.errors import UsageError
from tablejob.pipeline import pipeline_for
from tablejob.pipeline.reading import find_inputs
from tablejob.settings import Settings, result_settings
from tablejob.storage.addresses import scheme_of
from tablejob.work.watchdog import run_watched

FORMAT_VERSION = 1
PAGES_IN_A_CRAWL = 3_000_000_000

# What each ratio says, and the contenders whose times it divides.
_RATIOS = {
    "job_vs_pandas": ("Whole job on Spark, times the rate of pandas", "pandas", "spark"),
    "rule_vs_pandas": ("Rule on Spark, times the rate of pandas", "pandas", "spark-rule"),
    "score_vs_pandas": ("Staged plan, times the rate of pandas", "pandas", "staged"),
    "job_vs_openpyxl": ("Whole job, times the rate of openpyxl", "openpyxl", "process"),
    "job_vs_floor": ("Whole job, times the time of the floor", "process", "floor"),
    "spark_vs_process": ("Spark, times the time of one process", "spark", "process"),
    "staged_vs_fused": ("Staged plan, times the time of the fused one", "staged", "spark-rule"),
    "spark_scaling": ("All cores, times the rate of one, on Spark", "spark", "cores"),
    "machine_scaling": ("All cores, times the rate of one, without Spark", "process", "machine"),
}


def benchmark(
    names: Sequence[str],
    settings: Settings,
    groups: Collection[str],
    repeats: int,
    copies: int,
    tell: Callable[[str], None],
) -> dict[str, Any]:
    """`groups` may name single contenders too."""
    pipeline_for(settings)
    inputs, _ = find_inputs(names, settings)
    if any(scheme_of(item.address) for item in inputs):
        raise UsageError("The benchmark times the work, not the network; give it local files.")
    # No peer reads both archives and other files, and a rate over both would mean little.
    archives = [item for item in inputs if is_archive_name(item.source)]
    if 0 < len(archives) < len(inputs):
        tell(f"Measuring the archives alone; other files left out: {len(inputs) - len(archives)}")
        inputs = archives
    size = run_watched(probes.time_job, inputs, settings)  # which warms the caches, too
    if not size["pages"] + size["workbooks"]:
        raise UsageError("The inputs hold no page or workbook to measure with.")
    samples: dict[str, list[Sample]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        everyone = contenders(inputs, settings, copies, Path(scratch))
        if (
            unknown := set(groups)
            - {name for c in everyone for name in (c.key, c.group)}
            - {"peers"}
        ):
            raise UsageError(
                f"There is nothing called {min(unknown)!r} to measure on these inputs."
            )
        chosen = [each for each in everyone if each.group in groups or each.key in groups]
        for repeat in range(repeats):
            for contender in (each for each in chosen if not each.unable):
                tell(f"Round {repeat + 1} of {repeats}: {contender.key}")
                samples[contender.key].append(contender.measure())
    return {
        "format_version": FORMAT_VERSION,
        "product_version": VERSION,
        "machine": _machine(),
        "settings": result_settings(settings),
        "input": {
            "files": len(inputs),
            **{key: size[key] for key in ("bytes", "pages", "workbooks")},
        },
        "repeats": repeats,
        "copies": copies,
        "results": [_result(each, samples[each.key], size) for each in chosen if not each.unable],
        "skipped": {each.title: each.unable for each in chosen if each.unable},
        "ratios": _ratios(samples),
    }


def _spread(values: Sequence[float]) -> dict[str, float]:
    return {"median": median(values), "least": min(values), "most": max(values)}


def _result(contender: Contender, samples: Sequence[Sample], size: Sample) -> dict[str, Any]:
    seconds = _spread([sample["seconds"] for sample in samples])
    # On an input that is too small, noise can outweigh the difference between two runs.
    core_seconds = seconds["median"] * contender.cores if seconds["median"] > 0 else None
    documents = size["pages"] + size["workbooks"]
    stages = (stage for stage in STAGES if f"{stage}_seconds" in samples[0])
    return {
        "key": contender.key,
        "group": contender.group,
        "title": contender.title,
        "cores": contender.cores,
        "seconds": seconds,
        "pages_per_core_second": core_seconds and documents / core_seconds,
        "megabytes_per_core_second": core_seconds and size["bytes"] / 1e6 / core_seconds,
        "estimated_crawl_core_hours": core_seconds
        and core_seconds / documents * PAGES_IN_A_CRAWL / 3600,
        "stage_seconds": {s: median(sample[f"{s}_seconds"] for sample in samples) for s in stages},
        "worker_bytes": max(sample.get("worker_bytes", 0) for sample in samples) or None,
    }


def _ratios(samples: dict[str, list[Sample]]) -> dict[str, dict[str, Any]]:
    """Each round is compared within itself, so that a drifting machine cancels out."""
    ratios = {}
    for key, (title, above, below) in _RATIOS.items():
        rounds = zip(samples[above], samples[below], strict=False)
        pairs = [(first["seconds"], second["seconds"]) for first, second in rounds]
        if pairs and min(map(min, pairs)) > 0:
            ratios[key] = {"title": title, **_spread([first / second for first, second in pairs])}
    return ratios


def _machine() -> dict[str, Any]:
    cpu_info = Path("/proc/cpuinfo")
    lines = cpu_info.read_text().splitlines() if cpu_info.exists() else []
    models = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return {
        "processor": next(models, platform.machine()),
        "cores": os.cpu_count(),
        "system": platform.system(),
        "python": platform.python_version(),
        "kernel": COMPILED,
    }
