"""Decide which of the tables inside each other come out, so that no data does twice."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence

from tablejob.core.markup import TableMarkup
from tablejob.detect.growing import Grower
from tablejob.detect.joined import JoinedTable
from tablejob.detect.verdict import RowScores, Verdict
from tablejob.settings import Settings

_SMALL_ROWS = 6
_SMALL_CHARACTERS = 200
_SURE = 0.8


def with_headers_joined(
    tables: Sequence[TableMarkup],
    verdicts: Sequence[Verdict],
    refused: Collection[int],
    settings: Settings,
    second_chance: Callable[[JoinedTable], float] | None = None,
) -> list[Verdict]:
    """The verdicts, with each genuine but incomplete leaf table replaced by its join.

    With `second_chance`, which scores a join, a table that only a model rejected may grow too.
    """
    grower = Grower(tables, refused)
    by_index = {verdict.table.index: verdict for verdict in verdicts}
    for verdict in verdicts:
        hopeful = verdict.genuine or (second_chance and verdict.score > settings.min_score / 5)
        if not (hopeful and verdict.table.is_leaf and (join := grower.joined(verdict.table))):
            continue
        score = verdict.score
        if second_chance:
            score = max(score, second_chance(join.table))
            if score < settings.min_score:
                continue
        scores = RowScores.of(join.table.rows, settings)
        by_index[join.table.index] = Verdict(join.table, scores, score, None)
        if join.header is not None:
            by_index[join.header] = by_index[join.header]._replace(
                score=0.0, reason="joined-header"
            )
    return list(by_index.values())


def hosts_of_small_tables(
    tables: Sequence[TableMarkup], refused: Collection[int]
) -> list[TableMarkup]:
    """The outer tables that hold only small ones. The rows of the others are never read."""
    hosts: dict[int, TableMarkup] = {}

    def is_small(index: int) -> bool:
        table = tables[index]
        if index in refused or not (table.is_leaf or index in hosts):
            return False
        return (
            len(table.rows) <= _SMALL_ROWS
            and sum([len(c.text) for row in table.rows for c in row.cells]) <= _SMALL_CHARACTERS
        )

    for table in reversed(tables):  # inner tables before those around them
        if not table.is_leaf and all(map(is_small, table.children)):
            hosts[table.index] = table
    return list(hosts.values())


def without_overlaps(tables: Sequence[TableMarkup], verdicts: Sequence[Verdict]) -> list[Verdict]:
    """The post-order walk: around a genuine table all is layout. Only leaves stay if rejected."""
    kept: dict[int, Verdict] = {}
    genuine_inside: dict[int, list[Verdict]] = defaultdict(list)
    for verdict in sorted(verdicts, key=lambda verdict: -verdict.table.index):
        index = verdict.table.index
        if not tables[index].is_leaf:
            inside = genuine_inside[index]
            if not (verdict.genuine and all(_outweighs(verdict, inner) for inner in inside)):
                continue
            for inner in inside:
                kept[inner.table.index] = inner._replace(score=0.0, reason="inside-data-table")
        kept[index] = verdict
        around = verdict.table.parent if verdict.genuine else None
        while around is not None:
            genuine_inside[around].append(verdict)
            around = tables[around].parent
    return list(kept.values())[::-1]


def _outweighs(outer: Verdict, inner: Verdict) -> bool:
    """A few pairs in one cell may pass for a table, and must not cost the sure one around them."""
    surer = outer.score > max(inner.score, _SURE)
    return surer and inner.table.is_leaf and len(outer.table.rows) >= 2 * len(inner.table.rows)
