"""The detectors, by name."""

from collections.abc import Callable, Collection, Sequence
from typing import Protocol

from tablejob.detect.nesting import with_headers_joined
from tablejob.detect.repeated_groups import has_repeated_group
from tablejob.detect.row_distance import (
    RowDistance,
    character_distance,
    tag_distance,
    tree_distance,
)
from tablejob.detect.rules import broken_rule
from tablejob.detect.simple_matching import rows_match, smallest_distance
from tablejob.detect.trained import load_detector
from tablejob.detect.verdict import RowScores, Verdict
from tablejob.errors import UsageError
from tablejob.html.page import PageTable
from tablejob.settings import Settings

# Gives the reason to reject a table, or None.
Test = Callable[[PageTable, RowScores, Settings], str | None]


class Detector(Protocol):
    @property
    def models(self) -> dict[str, str]:
        """A digest of each trained model in use, so that a resumed run can tell if it changed."""

    def judge(self, tables: list[PageTable], refused: Collection[int] = ()) -> list[Verdict]:
        """Judge all tables of a page, but for those whose index is in `refused`."""


class LeafDetector:
    """A leaf table is genuine when it passes every test."""

    def __init__(self, tests: Sequence[Test], settings: Settings) -> None:
        self.models: dict[str, str] = {}
        self._tests = tests
        self._settings = settings

    def judge(self, tables: list[PageTable], refused: Collection[int] = ()) -> list[Verdict]:
        return [self._judge(t) for t in tables if t.is_leaf and t.index not in refused]

    def _judge(self, table: PageTable) -> Verdict:
        scores = RowScores(table, self._settings)
        for test in self._tests:
            if reason := test(table, scores, self._settings):
                return Verdict(table, scores, 0.0, reason)
        return Verdict(table, scores, 1.0, None)


class RulesDetector(LeafDetector):
    """The rules judge the leaf tables; a genuine one that lacks its header then grows outward."""

    def judge(self, tables: list[PageTable], refused: Collection[int] = ()) -> list[Verdict]:
        return with_headers_joined(tables, super().judge(tables, refused), refused, self._settings)


def _rl(table: PageTable, scores: RowScores, settings: Settings) -> str | None:
    return None if scores.ratio() > settings.min_row_ratio else "low-row-ratio"


def _cs(distance: RowDistance) -> Test:
    def test(table: PageTable, scores: RowScores, settings: Settings) -> str | None:
        if scores.row_distance is None:
            return "too-few-rows"
        smallest: float | None = scores.row_distance
        if distance is not tag_distance:
            smallest = smallest_distance(table.markup, table.rows(), distance)
        return None if rows_match(smallest, settings.max_row_distance) else "rows-differ"

    return test


def _ca(table: PageTable, scores: RowScores, settings: Settings) -> str | None:
    rows = table.rows().to_list()
    if len(rows) < 3:
        return "too-few-rows"
    repeats = has_repeated_group(table.markup, rows, settings.max_row_distance)
    return None if repeats else "rows-differ"


def _rules(table: PageTable, scores: RowScores, settings: Settings) -> str | None:
    return broken_rule(table)


_TESTS: dict[str, list[Test]] = {
    "all": [],
    "rl": [_rl],
    "cs+dc": [_cs(character_distance)],
    "cs+dg": [_cs(tag_distance)],
    "cs+dt": [_cs(tree_distance)],
    "rl+cs+dc": [_rl, _cs(character_distance)],
    "rl+cs+dg": [_rl, _cs(tag_distance)],
    "rl+cs+dt": [_rl, _cs(tree_distance)],
    "ca": [_ca],
    "rl+ca": [_rl, _ca],
}
TRAINED = ("layout-tree", "learned")
# These reject a table of one row or one column.
OF_GRIDS = ("learned", *(name for name in _TESTS if name.startswith("rl+")))
NAMES = (*_TESTS, "rules", *TRAINED)


def check_name(name: str) -> None:
    if name not in NAMES:
        raise UsageError(f"There is no detector {name!r}; choose from {', '.join(NAMES)}.")


def make_detector(settings: Settings) -> Detector:
    check_name(settings.detector)
    if settings.detector in TRAINED:
        return load_detector(settings)
    if settings.detector == "rules":
        return RulesDetector([_rules], settings)
    return LeafDetector(_TESTS[settings.detector], settings)
