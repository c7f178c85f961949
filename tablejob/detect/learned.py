"""`learned`: gradient-boosted trees judge each table that could hold data."""

from collections.abc import Collection, Iterator, Sequence
from math import tanh
from typing import NamedTuple

from tablejob.core.markup import TableMarkup
from tablejob.detect.features import Features, features_of
from tablejob.detect.joined import JoinedTable
from tablejob.detect.lookalikes import lookalike
from tablejob.detect.nesting import hosts_of_small_tables, with_headers_joined, without_overlaps
from tablejob.detect.sample import sample_of
from tablejob.detect.verdict import RowScores, Verdict
from tablejob.models.forest import Forest
from tablejob.settings import Settings


class Candidate(NamedTuple):
    """A table that is left to the model."""

    table: TableMarkup
    scores: RowScores
    features: Features


class LearnedDetector:
    def __init__(self, forest: Forest, settings: Settings, models: dict[str, str]) -> None:
        self.models = models
        self._forest = forest
        self._settings = settings

    def judge(self, tables: Sequence[TableMarkup], refused: Collection[int] = ()) -> list[Verdict]:
        found = list(screened(tables, refused, self._settings))
        verdicts = [each for each in found if isinstance(each, Verdict)]
        if candidates := [each for each in found if isinstance(each, Candidate)]:
            verdicts += self._verdicts(candidates)
            verdicts = with_headers_joined(
                tables, verdicts, refused, self._settings, self._score_of_join
            )
        return without_overlaps(tables, verdicts)

    def _verdicts(self, candidates: Sequence[Candidate]) -> Iterator[Verdict]:
        odds = self._forest.sums([candidate.features for candidate in candidates])
        for (table, scores, features), log_odds in zip(candidates, odds, strict=True):
            score = (1 + tanh(log_odds / 2)) / 2
            reason = None if score >= self._settings.min_score else _reason(features)
            yield Verdict(table, scores, score, reason)

    def _score_of_join(self, table: JoinedTable) -> float:
        found = _screen(table, self._settings)
        return (found if isinstance(found, Verdict) else next(self._verdicts([found]))).score


def screened(
    tables: Sequence[TableMarkup], refused: Collection[int], settings: Settings
) -> Iterator[Candidate | Verdict]:
    """For each table of a page that may come out, its features or an outright rejection."""
    leaves = [table for table in tables if table.is_leaf and table.index not in refused]
    for table in leaves + hosts_of_small_tables(tables, refused):
        yield _screen(table, settings)


def _screen(table: TableMarkup, settings: Settings) -> Candidate | Verdict:
    scores, sample = RowScores.of(table.rows, settings), sample_of(table.rows)
    if isinstance(sample, str):
        return Verdict(table, scores, 0.0, sample)
    if reason := lookalike(sample):
        return Verdict(table, scores, 0.0, reason)
    features = features_of(table, sample, scores)
    if _is_navigation_box(features):
        return Verdict(table, scores, 0.0, "navigation")
    return Candidate(table, scores, features)


def _is_navigation_box(features: Features) -> bool:
    """Labels, and beside them nothing but lists of links."""
    only_links = features["plain_values"] == 0 and features["link_lists"] >= 0.25
    return only_links and features["value_columns"] <= 2


def _reason(features: Features) -> str:
    """What a table that the model rejected looks like."""
    if features["fields_a_row"] >= 0.3 or features["controls_a_cell"] >= 0.25:
        return "form"
    if max(features["linked_text_share"], features["linked_share"]) >= 0.5:
        return "navigation"
    if features["value_columns"] < 2:
        return "list"
    return "low-score"
