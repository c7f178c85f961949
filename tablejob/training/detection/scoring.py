"""Run a detector over labelled pages, as the job would, and set its verdicts beside the labels."""

import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from tablejob.detect.detectors import Detector, make_detector
from tablejob.detect.trained import detector_with, model_file
from tablejob.settings import Settings
from tablejob.training.detection.sets import LabelledPage
from tablejob.training.detection.training import examples_for, fingerprint, fit, invented_examples
from tablejob.training.folds import grouped_folds
from tablejob.training.scores import Score


class Outcome(NamedTuple):
    """Of one labelled leaf table."""

    url: str
    table_index: int
    labelled_genuine: bool
    score: float
    reason: str | None

    @property
    def is_mistake(self) -> bool:
        return self.labelled_genuine != (self.reason is None)


class PageResult(NamedTuple):
    outcomes: list[Outcome]
    seconds: float  # of CPU time to read the parsed page's rows and judge them


class Folds(NamedTuple):
    number: int
    by: str = "site"  # or "table"
    seed: int = 0


def judged(pages: Sequence[LabelledPage], settings: Settings) -> list[PageResult]:
    """By the detector as it stands."""
    detector = make_detector(settings)
    return [_result(page, dict.fromkeys(page.genuine, detector), settings) for page in pages]


def cross_validated(
    pages: Sequence[LabelledPage], settings: Settings, folds: Folds
) -> list[PageResult]:
    """Each table by a model that was trained anew on the other folds."""
    name = settings.detector
    groups = {
        (page.url, index): page.site if folds.by == "site" else f"{page.url} {index}"
        for page in pages
        for index in page.genuine
    }
    numbers = grouped_folds(list(groups.values()), folds.number, folds.seed)
    fold_of = dict(zip(groups, numbers, strict=True))
    examples, invented = examples_for(name, pages, settings), invented_examples(name, settings)
    detectors = []
    for fold in range(folds.number):
        others = [each for each in examples if fold_of[each.page.url, each.table_index] != fold]
        detectors.append(detector_with(fit(name, others, invented), settings, {}))
    return [
        _result(page, {n: detectors[fold_of[page.url, n]] for n in page.genuine}, settings)
        for page in pages
    ]


def pages_seen_in_training(pages: Sequence[LabelledPage], settings: Settings) -> int:
    seen = set(model_file(settings.detector_model).load().get("trained_on", ()))
    return sum(fingerprint(page, settings) in seen for page in pages)


def outcomes_in(results: Sequence[PageResult]) -> list[Outcome]:
    return [outcome for result in results for outcome in result.outcomes]


def score_of(outcomes: Sequence[Outcome]) -> Score:
    return Score.of_class(True, ((each.labelled_genuine, each.reason is None) for each in outcomes))


def score_from(outcomes: Sequence[Outcome], min_score: float) -> Score:
    return Score.of_class(True, ((o.labelled_genuine, o.score >= min_score) for o in outcomes))


def _result(page: LabelledPage, judges: Mapping[int, Detector], settings: Settings) -> PageResult:
    tables = page.tables(settings)
    leaves = {table.index for table in tables if table.is_leaf}
    asked: dict[Detector, set[int]] = defaultdict(set)
    for index, detector in judges.items():
        asked[detector] |= {index} & leaves

    def outcomes() -> Iterator[Outcome]:
        for detector, indexes in asked.items():
            for verdict in detector.judge(tables):
                if (index := verdict.table.index) in indexes:
                    yield Outcome(
                        page.url, index, page.genuine[index], verdict.score, verdict.reason
                    )

    start = time.process_time()
    found = list(outcomes())
    seconds = (time.process_time() - start) / max(len(asked), 1)
    return PageResult(sorted(found, key=lambda outcome: outcome.table_index), seconds)
