"""The steps of the staged plan, from Arrow batch to Arrow batch. Spark only carries these."""

import threading
from collections.abc import Iterable, Iterator
from typing import Any

import pyarrow as pa

from tablejob.core import hashes
from tablejob.core.document import Document, Problem
from tablejob.core.hosts import host_of
from tablejob.core.tally import COUNTS, Tally
from tablejob.errors import Refused
from tablejob.output.formats import conformed
from tablejob.output.schema import TABLES
from tablejob.pipeline.reading import read_input
from tablejob.settings import Settings
from tablejob.text.charset import to_utf8
from tablejob.text.language import language_code
from tablejob.work.extracting import extract_all
from tablejob.work.judging import judge_batch
from tablejob.work.units import Task
from tablejob.work.watchdog import run_watched

_BATCH_BYTES = 8 << 20
_ERROR = pa.field("error", pa.struct({"reason": pa.string(), "detail": pa.string()}))
_FROM_RECORD = (
    *("source", "record_offset", "record_length", "record_id", "url", "media_type"),
    *("fetched_at", "robots", "language", "truncated"),
)
_PASSED_ON = ("source", "record_offset", "url", "host", "error", "counts")

PAGES = pa.schema(
    [
        *(TABLES.field(name) for name in _FROM_RECORD),
        ("record_digest", pa.string()),
        ("html", pa.string()),
        _ERROR,
        TABLES.field("host"),
    ]
)
PAGE_TABLES = TABLES.append(_ERROR)
# With this column, the steps hand on what they have counted for an input, in rows of their own.
COUNTED = pa.field("counts", pa.struct(dict.fromkeys(COUNTS, pa.int64())))

_last_judged = threading.local()


def page_batches(
    tasks: Iterable[Task], settings: Settings, counting: bool = False
) -> Iterator[pa.RecordBatch]:
    """A row for each page, and one with an `error` for each thing that could not be read.

    When `counting`, pages that have no table may only be counted.
    """
    schema = PAGES.append(COUNTED) if counting else PAGES
    rows: list[dict[str, Any]] = []
    size = 0
    for unit, inputs, _ in tasks:
        for item in inputs:
            tally, part = Tally(), (unit.start, unit.end)
            for found in read_input(item, settings, tally, part, tables_only=counting):
                if isinstance(found, Document) and found.is_workbook:
                    continue
                rows.append(_page_row(found))
                if (size := size + 500 + len(rows[-1].get("html", b""))) >= _BATCH_BYTES:
                    yield pa.RecordBatch.from_pylist(rows, schema)
                    rows, size = [], 0
            rows += [{"source": item.source, "counts": tally.counts}] * counting
    if rows:
        yield pa.RecordBatch.from_pylist(rows, schema)


def table_batches(pages: Iterable[pa.RecordBatch], settings: Settings) -> Iterator[pa.RecordBatch]:
    """The tables of each page. Rows with an `error` or `counts` pass through; more join them."""
    for batch in pages:
        counting = COUNTED.name in batch.schema.names
        schema = PAGE_TABLES.append(COUNTED) if counting else PAGE_TABLES
        rows = batch.drop_columns("html").to_pylist()
        charset = "utf-8" if "string" in str(batch["html"].type) else None
        bodies = zip(batch["html"].cast(pa.large_binary()).to_pylist(), rows, strict=True)
        documents = [_document(body, charset, row) for body, row in bodies if body is not None]
        tables, problems, tallies = run_watched(extract_all, documents, settings)
        yield from conformed(tables, schema).to_batches()
        others = [
            {name: row.get(name) for name in _PASSED_ON}
            for row in rows
            if row.get("error") or row.get("counts")
        ]
        others += map(_error_row, problems)
        others += [
            {"source": key, "counts": each.counts} for key, each in tallies.items()
        ] * counting
        yield pa.RecordBatch.from_pylist(others, schema)


def judged(
    settings: Settings, markup: pa.Array, detectors: pa.Array | None = None
) -> pa.StructArray:
    """The judgements of a batch. Spark hands the same one to each UDF, so it is parsed once."""
    memory = [buffer and buffer.address for buffer in markup.buffers()]
    key = (settings, memory, markup.offset, len(markup), detectors)
    if getattr(_last_judged, "key", None) != key:
        judgements = run_watched(judge_batch, markup, detectors, settings)
        # The markup is kept, so that no other batch can come to lie at its addresses.
        vars(_last_judged).update(key=key, markup=markup, judgements=judgements)
    return _last_judged.judgements


def _page_row(found: Document | Problem) -> dict[str, Any]:
    if isinstance(found, Problem):
        return _error_row(found)
    try:
        html = to_utf8(found.body, found.charset)
    except Refused as error:
        return _error_row(found.problem(error.reason, error.detail))
    return {
        **{name: getattr(found, name) for name in _FROM_RECORD},
        "host": host_of(found.url),
        "language": language_code(found.language),
        "record_digest": None if found.record_id else hashes.record_key(found),
        "html": html,
    }


def _error_row(problem: Problem) -> dict[str, Any]:
    error = {"reason": problem.reason, "detail": problem.detail}
    return {**problem._asdict(), "host": host_of(problem.url), "error": error}


def _document(body: bytes, charset: str | None, row: dict[str, Any]) -> Document:
    known = {
        name: row[name] for name in (*_FROM_RECORD, "record_digest") if row.get(name) is not None
    }
    return Document(body, charset=charset, **known)
