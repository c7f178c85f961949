"""The detectors, by name."""

from collections.abc import Callable, Collection, Sequence
from typing import Protocol

from tablejob.detect.verdict import RowScores, Verdict
from tablejob.errors import UsageError
from tablejob.markup import TableMarkup
from tablejob.settings import Settings

# Gives the reason to reject a table, or None.
Test = Callable[[TableMarkup, RowScores, Settings], str | None]


class Detector(Protocol):
    @property
    def models(self) -> dict[str, str]:
        """A digest of each trained model in use, so that a resumed run can tell if it changed."""

    def judge(self, tables: Sequence[TableMarkup], refused: Collection[int] = ()) -> list[Verdict]:
        """Judge all tables of a page, but for those whose index is in `refused`."""


class LeafDetector:
    """A leaf table is genuine when it passes every test."""

    def __init__(self, tests: Sequence[Test], settings: Settings) -> None:
        self.models: dict[str, str] = {}
        self._tests = tests
        self._settings = settings

    def judge(self, tables: Sequence[TableMarkup], refused: Collection[int] = ()) -> list[Verdict]:
        return [self._judge(t) for t in tables if t.is_leaf and t.index not in refused]

    def _judge(self, table: TableMarkup) -> Verdict:
        scores = RowScores.of(table.rows, self._settings)
        for test in self._tests:
            if reason := test(table, scores, self._settings):
                return Verdict(table, scores, 0.0, reason)
        return Verdict(table, scores, 1.0, None)


def _rl(table: TableMarkup, scores: RowScores, settings: Settings) -> str | None:
    return None if scores.row_ratio > settings.min_row_ratio else "low-row-ratio"


def _cs_dg(table: TableMarkup, scores: RowScores, settings: Settings) -> str | None:
    if scores.row_distance is None:
        return "too-few-rows"
    return None if scores.simple_matching else "rows-differ"


_TESTS: dict[str, list[Test]] = {
    "all": [],
    "rl": [_rl],
    "cs+dg": [_cs_dg],
    "rl+cs+dg": [_rl, _cs_dg],
}
NAMES = tuple(_TESTS)


def make_detector(settings: Settings) -> Detector:
    if settings.detector not in NAMES:
        raise UsageError(
            f"There is no detector {settings.detector!r}; choose from {', '.join(NAMES)}."
        )
    return LeafDetector(_TESTS[settings.detector], settings)
