"""metrics.json: what a folder is, how it was made, and the sums over its inputs."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from tablejob.core.stopwatch import STAGES
from tablejob.core.tally import COUNTS
from tablejob.core.version import OUTPUT_FORMAT_VERSION, VERSION
from tablejob.errors import UsageError
from tablejob.output.ownership import METRICS_FILE
from tablejob.output.summaries import STATUSES, Summary, by_reason, totals
from tablejob.settings import LIMITS, Settings
from tablejob.storage.addresses import without_secrets
from tablejob.storage.store import Store

Metrics: TypeAlias = dict[str, Any]


def metrics_of(
    job: str,
    settings: Settings,
    models: Mapping[str, str],
    summaries: Sequence[Summary] = (),
    *,
    finished: bool = True,
    wall_seconds: float = 0.0,
    pages_per_second: float | None = None,
    skipped_files: int = 0,
    skipped_captures: int = 0,
) -> Metrics:
    """The counts are sums over `summaries`, which no retried task can count twice."""
    total = totals(summaries)
    statuses = Counter(summary["status"] for summary in summaries)
    cpu_seconds = total["cpu_seconds"]
    metrics = {
        "format_version": OUTPUT_FORMAT_VERSION,
        "product_version": VERSION,
        "job": job,
        "finished": finished,
        "settings": {name: _shown(value) for name, value in vars(settings).items()},
        "models": dict(models),
        "counts": {
            "inputs": len(summaries),
            **{f"inputs_{status}": statuses[status] for status in STATUSES},
            "skipped_files": skipped_files,
            "skipped_captures": skipped_captures,
            **{name: total[name] for name in COUNTS},
        },
        "rejections": dict(by_reason(summaries, "rejections").most_common()),
        "error_reasons": dict(by_reason(summaries, "error_reasons").most_common()),
        "seconds": {
            "wall": wall_seconds,
            "task_cpu": cpu_seconds,
            **{stage: total[f"{stage}_seconds"] for stage in STAGES},
        },
        "rates": {
            "pages_per_second": pages_per_second,
            "pages_per_cpu_second": _ratio(total["pages"], cpu_seconds),
            "megabytes_per_cpu_second": _ratio(total["bytes"] / 1e6, cpu_seconds),
            "genuine_tables_per_page": _ratio(total["genuine_tables"], total["pages"]),
        },
    }
    return {**metrics, "written_by": writers_of([metrics])}


def writers_of(runs: Sequence[Metrics]) -> list[dict[str, Any]]:
    """Each product version, with its models and limits, that wrote to these outputs, in order."""
    writers = (writer for run in runs for writer in run.get("written_by") or [_last_writer(run)])
    return list({json.dumps(writer, sort_keys=True): writer for writer in writers}.values())


def _last_writer(metrics: Metrics) -> dict[str, Any]:
    return {
        "product_version": metrics["product_version"],
        "models": metrics["models"],
        "limits": {name: value for name, value in metrics["settings"].items() if name in LIMITS},
    }


def write_metrics(store: Store, metrics: Metrics) -> None:
    store.write(METRICS_FILE, json.dumps(metrics, indent=2).encode() + b"\n")


def read_metrics(store: Store) -> Metrics | None:
    """None if the folder has no metrics.json of ours."""
    try:
        metrics = json.loads(store.read(METRICS_FILE) or b"null")
    except ValueError:
        return None
    if not isinstance(metrics, dict) or not {"format_version", "job", "counts"} <= metrics.keys():
        return None
    if metrics["format_version"] not in range(1, OUTPUT_FORMAT_VERSION + 1):
        raise UsageError(
            f"{store.address} has format version {metrics['format_version']}, and this tablejob "
            f"reads up to {OUTPUT_FORMAT_VERSION}; upgrade tablejob."
        )
    return {**metrics, "written_by": writers_of([metrics])}  # the first release listed none


def _shown(value: Any) -> Any:
    if isinstance(value, tuple):
        return list(map(_shown, value))
    return without_secrets(value) if isinstance(value, str) else value


def _ratio(amount: float, whole: float) -> float | None:
    return amount / whole if whole else None
