"""Decide which of the tables inside each other come out, so that no data does twice."""

from collections.abc import Callable, Collection

from tablejob.core.buffers import new_ints
from tablejob.detect.growing import Grower
from tablejob.detect.verdict import RowScores, Verdict
from tablejob.html.page import PageTable
from tablejob.settings import Settings

_SMALL_ROWS = 6
_SMALL_CHARACTERS = 200
_SURE = 0.8


def with_headers_joined(
    tables: list[PageTable],
    verdicts: list[Verdict],
    refused: Collection[int],
    settings: Settings,
    second_chance: Callable[[PageTable], float] | None = None,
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
        by_index[join.table.index] = Verdict(
            join.table, RowScores(join.table, settings), score, None
        )
        if join.header is not None:
            by_index[join.header] = by_index[join.header].overruled("joined-header")
    return list(by_index.values())


def hosts_of_small_tables(tables: list[PageTable], refused: Collection[int]) -> list[PageTable]:
    """The outer tables that hold only small ones. The rows of the others are never read."""
    hosts, large_children = [], new_ints(len(tables))
    in_host = new_ints(len(tables))  # whether a table around it has rows enough to hold data
    for table in tables:
        if table.parent >= 0:
            around = tables[table.parent]
            in_host[table.index] = in_host[around.index] or around.most_rows > 1
    for index in range(len(tables) - 1, -1, -1):  # inner tables before those around them
        table = tables[index]
        if not table.is_leaf and not large_children[index] and table.most_rows > 1:
            hosts.append(table)
        if in_host[index] and not large_children[table.parent]:
            is_small = not large_children[index] and index not in refused and _is_small(table)
            large_children[table.parent] += not is_small
    return hosts


def without_overlaps(tables: list[PageTable], verdicts: list[Verdict]) -> list[Verdict]:
    """The post-order walk: around a genuine table all is layout. Only leaves stay if rejected."""
    by_index = {verdict.table.index: verdict for verdict in verdicts}
    kept: dict[int, Verdict] = {}
    genuine_inside: dict[int, list[Verdict]] = {}
    for index in sorted(by_index, reverse=True):
        verdict = by_index[index]
        if not tables[index].is_leaf:
            inside = genuine_inside.get(index, [])
            if not verdict.genuine or False in [_outweighs(verdict, inner) for inner in inside]:
                continue
            for inner in inside:
                kept[inner.table.index] = inner.overruled("inside-data-table")
        kept[index] = verdict
        around = verdict.table.parent if verdict.genuine else -1
        while around >= 0:
            genuine_inside.setdefault(around, []).append(verdict)
            around = tables[around].parent
    return list(kept.values())[::-1]


def _is_small(table: PageTable) -> bool:
    markup, rows, characters = table.markup, table.rows(), 0
    if rows.size > _SMALL_ROWS:
        return False
    for number in range(rows.size):
        for cell in range(markup.first_cell[rows.at(number)], markup.end_cell[rows.at(number)]):
            characters += markup.written[cell]
    return characters <= _SMALL_CHARACTERS


def _outweighs(outer: Verdict, inner: Verdict) -> bool:
    """A few pairs in one cell may pass for a table, and must not cost the sure one around them."""
    surer = outer.score > max(inner.score, _SURE)
    return surer and inner.table.is_leaf and outer.table.rows().size >= 2 * inner.table.rows().size
