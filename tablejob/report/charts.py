"""Charts and figures in plain HTML, which needs no script, and can be searched and copied."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeAlias

from tablejob.report.tags import Content, Markup, shortened, tag

Bars: TypeAlias = Sequence[tuple[str, float]]

_MOST_BARS = 8
_LONGEST_LABEL = 80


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


def card(title: str, *content: Content, note: str | None = None, look: str = "") -> Markup:
    return tag(f"section.card{look}", tag("h3", title), content, note and tag("p.note", note))


def bar_chart(
    bars: Bars, whole: float | None = None, shown: Callable[[float], str] = number
) -> Markup:
    """Each bar with its share of `whole`, by default of their sum."""
    longest = max((value for _, value in bars), default=0)
    if not longest and whole is None:
        return tag("p.none", "None.")
    whole = sum(value for _, value in bars) if whole is None else whole
    rows = (
        tag(
            "tr",
            tag("th", shortened(label, _LONGEST_LABEL), scope="row", title=shortened(label, 300)),
            tag("td.track", tag("i", style=f"width:{value / longest:.1%}") if value else None),
            tag("td.value", shown(value)),
            tag("td.share", share(value, whole)),
        )
        for label, value in bars
    )
    return tag("table.bars", rows)


def ranking(counts: Mapping[str | None, int], unknown: str = "unknown") -> Markup:
    """The commonest values; the rest in one line below."""
    named = ((unknown if value is None else value, count) for value, count in counts.items())
    ranked = sorted(named, key=lambda bar: (-bar[1], bar[0]))
    top = ranked if len(ranked) <= _MOST_BARS + 1 else ranked[:_MOST_BARS]
    whole, rest = sum(counts.values()), sum(count for _, count in ranked[len(top) :])
    more = f"and {len(ranked) - len(top):,} more, with {rest:,} ({share(rest, whole)})"
    return tag("div", bar_chart(top, whole or None), tag("p.note", more) if rest else None)


def histogram(counts: Mapping[int, int], starts: Sequence[int]) -> Markup:
    """Whole numbers in bins that begin at `starts`, up to the last bin that is filled."""
    binned: Counter[int] = Counter()
    for value, count in counts.items():
        binned[max(bisect_right(starts, value) - 1, 0)] += count
    labels = [*map(_range, starts, starts[1:]), f"{starts[-1]:,}+"]
    filled = range(min(binned, default=0), max(binned, default=-1) + 1)
    return bar_chart([(labels[at], binned[at]) for at in filled])


def listing(header: Sequence[str], rows: Iterable[Iterable[Content]], look: str = "") -> Markup:
    body = (tag("tr", (tag("td", cell) for cell in row)) for row in rows)
    head = tag("thead", tag("tr", (tag("th", name) for name in header)))
    return tag("div.scroll", tag(f"table.listing{look}", head, tag("tbody", body)))


def _range(start: int, stop: int) -> str:
    return f"{start:,}" if stop == start + 1 else f"{start:,}–{stop - 1:,}"
