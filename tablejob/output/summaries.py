"""The rows of inputs/: one summary of each input, written last as the mark that it was read."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeAlias

from tablejob.core.tally import COUNTS, STAGES, Tally
from tablejob.output.parquet import parquet_files, read_rows
from tablejob.output.store import LocalStore, Store

Summary: TypeAlias = dict[str, Any]

STATUSES = ("done", "damaged", "failed")
_SUMMED = (*COUNTS, "seconds", "cpu_seconds", *(f"{stage}_seconds" for stage in STAGES))
_BY_REASON = ("rejections", "error_reasons")


def summarise(source: str, size: int | None, tally: Tally, **more: Any) -> Summary:
    return {
        "source": source,
        "status": tally.status,
        "size": size,
        **{name: tally.counts[name] for name in COUNTS},
        "rejections": _listed(tally.rejections),
        "error_reasons": _listed(tally.error_reasons),
        **{f"{stage}_seconds": seconds for stage, seconds in tally.stopwatch.seconds.items()},
        **more,
    }


def merged(parts: Sequence[Summary]) -> Summary:
    """The summary of an input that was read in parts."""
    return {
        **parts[0],
        **totals(parts),
        **{name: _listed(by_reason(parts, name)) for name in _BY_REASON},
        "status": max((part["status"] for part in parts), key=STATUSES.index),
    }


def totals(summaries: Sequence[Summary]) -> dict[str, Any]:
    return {name: sum(summary.get(name) or 0 for summary in summaries) for name in _SUMMED}


def by_reason(summaries: Iterable[Summary], column: str) -> Counter[str]:
    counts: Counter[str] = Counter()
    for summary in summaries:
        for entry in summary.get(column) or ():
            counts[entry["reason"]] += entry["count"]
    return counts


def read_summaries(store: Store, folder: str = "inputs") -> Iterator[tuple[str, list[Summary]]]:
    """Each file of a folder with its rows."""
    names = parquet_files(store, folder)
    read = partial(read_rows, store)
    if isinstance(store, LocalStore):
        yield from zip(names, map(read, names), strict=True)
    else:
        with ThreadPoolExecutor(32) as pool:
            yield from zip(names, pool.map(read, names), strict=True)


def _listed(counts: Counter[str]) -> list[dict[str, Any]]:
    return [{"reason": reason, "count": count} for reason, count in sorted(counts.items())]
