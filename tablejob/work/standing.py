"""When an input is to be read again, and when the new attempt may take the old one's place."""

from collections.abc import Mapping

from tablejob.output.summaries import STATUSES, Summary
from tablejob.settings import LIMITS, Settings, limits_of
from tablejob.storage.opening import Input

_READ = ("pages", "workbooks", "tables")


def limits_met(summary: Summary, limits: Mapping[str, float]) -> dict[str, float]:
    """Those of the limits that may have refused something of this input."""
    reasons = {entry["reason"] for entry in summary["error_reasons"]}
    return {name: value for name, value in limits.items() if LIMITS.get(name) in reasons}


def is_due(
    item: Input, summary: Summary | None, settings: Settings, first_limits: Mapping[str, float]
) -> bool:
    """`first_limits` are taken for a summary of the first release, which noted none."""
    if not summary or summary["status"] != "done" or summary.get("lost_errors"):
        return True
    if has_changed(summary, item.size, item.version):
        return True
    if not summary["errors"]:
        return False
    met, now = summary.get("limits", limits_met(summary, first_limits)), limits_of(settings)
    return any(now.get(name, 0) > value for name, value in met.items())


def has_changed(summary: Summary, size: int | None, version: str | None) -> bool:
    pairs = ((summary["size"], size), (summary.get("version"), version))
    return any(None not in pair and pair[0] != pair[1] for pair in pairs)


def may_replace(old: Summary, new: Summary) -> bool:
    """What is committed gives way only to something at least as complete.

    A file that is known to have changed is complete when it was read to its end.
    """
    if new["status"] != "failed" and has_changed(old, new["size"], new["version"]):
        return True
    if any(new[name] < old[name] for name in _READ):
        return False
    is_no_worse = STATUSES.index(new["status"]) <= STATUSES.index(old["status"])
    return is_no_worse or any(new[name] > old[name] for name in _READ)
