"""Work on tables from their stored markup, without their pages, as the column UDFs do."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from html import escape
from typing import NamedTuple

import pyarrow as pa

from tablejob.detect.detectors import make_detector
from tablejob.detect.verdict import RowScores
from tablejob.errors import Refused
from tablejob.html.grid import lay_out
from tablejob.html.page import Page
from tablejob.pipeline.structuring import Structuring
from tablejob.settings import Settings
from tablejob.table import Table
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


def structured_batches(
    batches: Iterable[pa.RecordBatch], settings: Settings
) -> Iterator[pa.RecordBatch]:
    """Fill the structure columns of the genuine tables that lack them.

    This needs no guard, as their markup has been through the parser already.
    """
    structuring = Structuring(settings)
    for batch in batches:
        rows = batch.to_pylist()
        for row in rows:
            if row["genuine"] and row["html"] and row["row_roles"] is None:
                table = Table.from_row(row)
                markup = Page(_in_context(table), settings.max_nesting).tables[0]
                structuring.describe_html(table, lay_out(markup.rows, settings.max_slots), markup)
                row.update(table.to_row())
        yield pa.RecordBatch.from_pylist(rows, batch.schema)


def _in_context(table: Table) -> str:
    """As much of the table's page as was stored with it."""
    heading, before = table.heading or "", table.text_before or ""
    before = before.rpartition(heading)[2] if heading else before
    after = escape(table.text_after or "")
    return f"<h2>{escape(heading)}</h2><div>{escape(before)}</div>{table.html}<div>{after}</div>"
