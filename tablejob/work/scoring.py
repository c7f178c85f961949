"""Judge tables by their own markup alone, as the column UDFs do."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tablejob.detect.detectors import make_detector
from tablejob.detect.verdict import RowScores
from tablejob.errors import Refused
from tablejob.html.page import Page
from tablejob.settings import Settings
from tablejob.work.guard import Guard

_detector_for = lru_cache(maxsize=16)(make_detector)


class Judgement(NamedTuple):
    """All None for no markup; all but `reason` for markup that is past a limit."""

    row_ratio: float | None = None
    row_distance: float | None = None
    simple_matching: bool | None = None
    genuine: bool | None = None
    score: float | None = None
    reason: str | None = None


def judge_each(jobs: Sequence[tuple[str | None, Settings]], guard: Guard) -> list[Judgement]:
    """For `run_watched`: judge the first table in each piece of markup."""
    judgements = []
    for key, (markup, settings) in enumerate(jobs, 1):
        try:
            guard.start(key, settings.max_page_seconds, settings.max_page_memory)
            judgements.append(Judgement() if markup is None else _judge(markup, settings))
        except Refused as error:
            judgements.append(Judgement(reason=error.reason))
    return judgements


def _judge(markup: str, settings: Settings) -> Judgement:
    tables = Page(markup, settings.max_nesting).tables
    if not tables:
        return Judgement(*RowScores.of([], settings), False, 0.0, "no-table")
    for verdict in _detector_for(settings).judge(tables):
        if verdict.table.index == 0:
            return Judgement(*verdict.scores, verdict.genuine, verdict.score, verdict.reason)
    return Judgement(*RowScores.of(tables[0].rows, settings), False, 0.0, "not-a-leaf")
