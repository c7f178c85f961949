"""`learned`: gradient-boosted trees judge each table that could hold data."""

from collections.abc import Collection
from math import tanh

from tablejob.core.features import Features
from tablejob.core.forest import Forest
from tablejob.detect.form_inputs import FormInputs
from tablejob.detect.lookalikes import lookalike
from tablejob.detect.nesting import hosts_of_small_tables, with_headers_joined, without_overlaps
from tablejob.detect.sample import Sample
from tablejob.detect.sampled_columns import uses_of
from tablejob.detect.table_features import features_of
from tablejob.detect.verdict import RowScores, Verdict
from tablejob.html.page import PageTable
from tablejob.settings import Settings


class LearnedDetector:
    def __init__(self, forest: Forest, settings: Settings, models: dict[str, str]) -> None:
        self.models = models
        self._forest = forest
        self._settings = settings

    def judge(self, tables: list[PageTable], refused: Collection[int] = ()) -> list[Verdict]:
        sample = Sample(tables[0].markup) if tables else None
        verdicts = [self._verdict(table, sample) for table in candidates(tables, refused) if sample]
        verdicts = with_headers_joined(tables, verdicts, refused, self._settings, self.score)
        return without_overlaps(tables, verdicts)

    def score(self, table: PageTable) -> float:
        return self._verdict(table, Sample(table.markup)).score

    def _verdict(self, table: PageTable, sample: Sample) -> Verdict:
        scores = RowScores(table, self._settings)
        found = screened(table, sample, scores)
        if isinstance(found, str):
            return Verdict(table, scores, 0.0, found)
        score = (1 + tanh(self._forest.total(found.values) / 2)) / 2
        is_genuine = score >= self._settings.min_score
        return Verdict(table, scores, score, None if is_genuine else _reason(found))


def candidates(tables: list[PageTable], refused: Collection[int]) -> list[PageTable]:
    """The tables of a page that may come out."""
    leaves = [table for table in tables if table.is_leaf and table.index not in refused]
    return leaves + hosts_of_small_tables(tables, refused)


def screened(table: PageTable, sample: Sample, scores: RowScores) -> str | Features:
    """The reason to reject a table outright; else its features, for the model."""
    if reason := "too-few-rows" if table.most_rows < 2 else sample.take(table.rows()):
        return reason
    uses, inputs = uses_of(sample), FormInputs(sample)
    if reason := lookalike(sample, uses, inputs):
        return reason
    features = features_of(table, sample, scores, uses, inputs)
    return "navigation" if _is_navigation_box(features) else features


def _is_navigation_box(features: Features) -> bool:
    """Labels, and beside them nothing but lists of links."""
    only_links = features.get("link_lists") >= 0.25 and features.get("plain_values") == 0
    return only_links and features.get("value_columns") <= 2


def _reason(features: Features) -> str:
    """What a table that the model rejected looks like."""
    if features.get("fields_a_row") >= 0.3 or features.get("controls_a_cell") >= 0.25:
        return "form"
    if max(features.get("linked_text_share"), features.get("linked_share")) >= 0.5:
        return "navigation"
    if features.get("value_columns") < 2:
        return "list"
    return "low-score"
