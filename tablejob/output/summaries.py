"""The rows of inputs/: one summary of each input."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from tablejob.core.stopwatch import STAGES
from tablejob.core.tally import COUNTS, Tally
from tablejob.core.version import VERSION

Summary: TypeAlias = dict[str, Any]

STATUSES = ("done", "damaged", "failed")
_SECONDS = ("seconds", "cpu_seconds", *(f"{stage}_seconds" for stage in STAGES))
_SUMMED = (*COUNTS, *_SECONDS)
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
        "product_version": VERSION,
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


def with_effort_of(summary: Summary, other: Summary | None) -> Summary:
    """The time and the repeated requests of every attempt count, whichever one's rows stand."""
    if not other:
        return summary
    spent = totals([summary, other])
    return {**summary, **{name: spent[name] for name in (*_SECONDS, "retries")}}


def totals(summaries: Sequence[Summary]) -> dict[str, Any]:
    return {name: sum(summary.get(name) or 0 for summary in summaries) for name in _SUMMED}


def by_reason(summaries: Iterable[Summary], column: str) -> Counter[str]:
    counts: Counter[str] = Counter()
    for summary in summaries:
        for entry in summary.get(column) or ():
            counts[entry["reason"]] += entry["count"]
    return counts


def _listed(counts: Counter[str]) -> list[dict[str, Any]]:
    return [{"reason": reason, "count": count} for reason, count in sorted(counts.items())]
