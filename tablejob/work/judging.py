"""Work on tables from their stored markup, without their pages, as the column UDFs do."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from html import escape
from typing import Any, NamedTuple

import pyarrow as pa

from tablejob.detect.detectors import Detector, make_detector
from tablejob.detect.verdict import RowScores
from tablejob.errors import Refused
from tablejob.html.page import Page
from tablejob.output.schema import STRUCTURE_COLUMNS, TABLES
from tablejob.pipeline import pipeline_for
from tablejob.pipeline.arrow import as_arrow
from tablejob.settings import Settings
from tablejob.work.guard import Guard

detector_for = lru_cache(maxsize=16)(make_detector)


class Judgement(NamedTuple):
    """All None for no markup; all but `reason` for markup that is past a limit."""

    row_ratio: float | None = None
    row_distance: float | None = None
    simple_matching: bool | None = None
    genuine: bool | None = None
    score: float | None = None
    reason: str | None = None


JUDGEMENT = pa.struct([TABLES.field(name) for name in Judgement._fields])


def judge_batch(
    markup: pa.Array, detectors: pa.Array | None, settings: Settings, guard: Guard
) -> pa.StructArray:
    """For `run_watched`: judge the first table in each piece of markup, by its own detector."""
    names = [None] * len(markup) if detectors is None else detectors.to_pylist()
    by_name = {name: settings.replace(detector=name or settings.detector) for name in set(names)}
    judges = {name: detector_for(chosen) for name, chosen in by_name.items()}
    judgements = []
    pieces = markup.cast(pa.large_binary()).to_pylist()
    for key, (html, name) in enumerate(zip(pieces, names, strict=True), 1):
        try:
            guard.start(key, settings.max_page_seconds, settings.max_page_memory)
            judgements.append(Judgement() if html is None else _judge(html, judges[name], settings))
        except Refused as error:
            judgements.append(Judgement(reason=error.reason))
    guard.stop()
    return pa.array(judgements, JUDGEMENT)


def _judge(html: bytes, detector: Detector, settings: Settings) -> Judgement:
    tables = Page(html, settings.max_nesting).tables()
    if not tables:
        return Judgement(0.0, None, False, False, 0.0, "no-table")
    for verdict in detector.judge(tables):
        if verdict.table.index == 0:
            return _judgement(verdict.scores, verdict.score, verdict.reason)
    return _judgement(RowScores(tables[0], settings), 0.0, "not-a-leaf")


def _judgement(scores: RowScores, score: float, reason: str | None) -> Judgement:
    measures = scores.ratio(), scores.row_distance, scores.simple_matching
    return Judgement(*measures, reason is None, score, reason)


def described_batches(
    batches: Iterable[pa.RecordBatch], settings: Settings
) -> Iterator[pa.RecordBatch]:
    """Fill the structure columns of the genuine tables that lack them.

    This needs no guard, as their markup has been through the parser already.
    """
    pipeline = pipeline_for(settings)
    for batch in batches:
        rows = batch.to_pylist()
        bare = [row for row in rows if row["genuine"] and row["html"] and row["row_roles"] is None]
        found = as_arrow(pipeline.described(_in_context(row), row["language"]) for row in bare)
        for row, structure in zip(bare, found.select(STRUCTURE_COLUMNS).to_pylist(), strict=True):
            row.update(structure, language=row["language"] or structure["text_language"])
        yield pa.RecordBatch.from_pylist(rows, batch.schema)


def _in_context(row: dict[str, Any]) -> bytes:
    """As much of the table's page as was stored with it."""
    heading, before = row["heading"] or "", row["text_before"] or ""
    before = before.rpartition(heading)[2] if heading else before
    around = f"<h2>{escape(heading)}</h2><div>{escape(before)}</div>"
    return f"{around}{row['html']}<div>{escape(row['text_after'] or '')}</div>".encode()
