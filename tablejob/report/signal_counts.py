"""Count the signals of genuine tables, and how many of these each filter would keep."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tablejob.corpus.filters import Filters
from tablejob.corpus.outcomes import PASSES, columns_for, outcomes_of
from tablejob.corpus.stored import FROM_THE_PAGE, Corpus, lacked_columns
from tablejob.errors import UsageError

# As they are typed, and as `Filters.of` takes them.
_TRIED: dict[str, dict[str, Any]] = {
    "--has-header": {"has_header": True},
    "--max-empty-share 0.3": {"max_empty_share": 0.3},
    "--exclude-boilerplate": {"exclude_boilerplate": True},
    "--exclude-personal-data": {"exclude_personal_data": True},
    "--exclude-noai": {"exclude_noai": True},
    "--min-rows 5": {"min_rows": 5},
    "--min-cols 3": {"min_cols": 3},
    "--min-score 0.9": {"min_score": 0.9},
    "--license creativecommons.org": {"license": "creativecommons.org"},
}
_FROM_THE_TEXT = ("text_language", "empty_share", "numeric_share", "personal_data")


class SignalCounts:
    """`counts` has, for each signal that the corpus can tell, how many tables have each value."""

    def __init__(self, corpus: Corpus) -> None:
        self.tables = 0
        self.counts: dict[str, Counter[Any]] = defaultdict(Counter)
        self._kept: Counter[str] = Counter()
        self._filters = dict(_usable_filters(corpus))
        lacked = lacked_columns(corpus.metrics)
        self._signals = [*_FROM_THE_TEXT, *(name for name in FROM_THE_PAGE if name not in lacked)]
        filtered = (name for each in self._filters.values() for name in columns_for(each))
        self.columns = sorted({*self._signals, *filtered, "language", "kind"})

    def add(self, tables: pa.Table) -> None:
        self.tables += tables.num_rows
        for name in self._signals:
            self.counts[name].update(charted_values(tables[name]))
        for name in ("language", "kind"):
            self.counts[name].update(tables[name].to_pylist())
        for flag, filters in self._filters.items():
            self._kept[flag] += int(np.sum(outcomes_of(tables, filters) == PASSES))

    def kept(self) -> Iterator[tuple[str, int]]:
        """Filters that take a value are tried with the commonest."""
        for name in ("language", "text_language", "kind"):
            known = Counter({value: n for value, n in self.counts[name].items() if value})
            for value, count in known.most_common(1):
                yield f"--{name.replace('_', '-')} {value}", count
        yield from self._kept.items()


def charted_values(column: pa.ChunkedArray) -> list[Any]:
    """Shares by their tenth, moments by their year, and lists by their items."""
    if pa.types.is_floating(column.type):
        return [min(int(value * 10), 9) for value in column.drop_null().to_pylist()]
    if pa.types.is_list(column.type):
        return [item for items in column.to_pylist() for item in items or [None]]
    if pa.types.is_timestamp(column.type):
        column = pc.year(column).cast(pa.string())
    return list(column.to_pylist())


def _usable_filters(corpus: Corpus) -> Iterator[tuple[str, Filters]]:
    for flag, given in _TRIED.items():
        filters = Filters.of(**given)
        try:
            filters.check_against(corpus)
        except UsageError:
            continue
        yield flag, filters
