"""Figures as text, and counts as the bars of a chart. templates/parts.html.jinja draws them."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

_MOST_BARS = 8


class Bar(NamedTuple):
    label: str
    length: float  # from 0 to 1
    value: str
    share: str


class Chart(NamedTuple):
    bars: list[Bar]
    note: str | None = None


def number(value: float) -> str:
    return f"{value:,.0f}"


def duration(seconds: float) -> str:
    for unit, size in (("h", 3600), ("min", 60), ("s", 1)):
        if seconds >= size * (1 if unit == "s" else 2):
            return f"{seconds / size:,.1f} {unit}"
    return f"{seconds * 1000:.{0 if seconds >= 0.01 else 1}f} ms"


def byte_size(count: float) -> str:
    for unit, size in (("TB", 1e12), ("GB", 1e9), ("MB", 1e6), ("kB", 1e3)):
        if count >= size:
            return f"{count / size:,.1f} {unit}"
    return f"{count:.0f} B"


def share(part: float, whole: float) -> str:
    if not whole:
        return ""
    percent = 100 * part / whole
    return "<1%" if 0 < percent < 1 else ">99%" if 99 < percent < 100 else f"{percent:.0f}%"


def bar_chart(
    values: Iterable[tuple[str, float]],
    whole: float | None = None,
    shown: Callable[[float], str] = number,
    note: str | None = None,
) -> Chart:
    """Each bar with its share of `whole`, by default of their sum."""
    values = list(values)
    longest = max((value for _, value in values), default=0)
    if not longest and whole is None:
        return Chart([], note)
    whole = sum(value for _, value in values) if whole is None else whole
    bars = [Bar(label, n / (longest or 1), shown(n), share(n, whole)) for label, n in values]
    return Chart(bars, note)


def ranking(
    counts: Mapping[str | None, int], unknown: str = "unknown", whole: int | None = None
) -> Chart:
    """The commonest values; the rest in one line below."""
    named = ((unknown if value is None else value, count) for value, count in counts.items())
    ranked = sorted(named, key=lambda bar: (-bar[1], bar[0]))
    top = ranked if len(ranked) <= _MOST_BARS + 1 else ranked[:_MOST_BARS]
    whole, rest = whole or sum(counts.values()), sum(count for _, count in ranked[len(top) :])
    more = f"and {len(ranked) - len(top):,} more, with {rest:,} ({share(rest, whole)})"
    return bar_chart(top, whole or None, note=more if rest else None)


def histogram(counts: Mapping[int, int], starts: Sequence[int]) -> Chart:
    """Whole numbers in bins that begin at `starts`, up to the last bin that is filled."""
    binned: Counter[int] = Counter()
    for value, count in counts.items():
        binned[max(bisect_right(starts, value) - 1, 0)] += count
    labels = [*map(_range, starts, starts[1:]), f"{starts[-1]:,}+"]
    filled = range(min(binned, default=0), max(binned, default=-1) + 1)
    return bar_chart((labels[at], binned[at]) for at in filled)


def tenths(counts: Mapping[int, int]) -> Chart:
    """Values from 0 to 1, counted by their first decimal, from the highest that occurs."""
    filled = range(max(counts, default=-1), min(counts, default=0) - 1, -1)
    return bar_chart((f"{at / 10:.1f}–{(at + 1) / 10:.1f}", counts.get(at, 0)) for at in filled)


def _range(start: int, stop: int) -> str:
    return f"{start:,}" if stop == start + 1 else f"{start:,}–{stop - 1:,}"
