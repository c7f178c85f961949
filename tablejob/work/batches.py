"""The steps of the staged plan, from Arrow batch to Arrow batch. Spark only carries these."""

from collections.abc import Iterable, Iterator
from typing import Any

import pyarrow as pa

from tablejob.core import hashes
from tablejob.core.document import Document, Problem
from tablejob.core.tally import Tally
from tablejob.errors import Refused
from tablejob.output.parquet import as_batch
from tablejob.output.schema import TABLES
from tablejob.pipeline.reading import read_input
from tablejob.settings import Settings
from tablejob.table import Table
from tablejob.text.charset import to_utf8
from tablejob.text.language import language_code
from tablejob.work.guarded import tables_of_each
from tablejob.work.units import Task
from tablejob.work.watchdog import run_watched

_BATCH_BYTES = 8 << 20
_ERROR = pa.field("error", pa.struct({"reason": pa.string(), "detail": pa.string()}))
_FROM_RECORD = (
    *("source", "record_offset", "record_length", "record_id", "url", "media_type"),
    *("fetched_at", "robots", "language", "truncated"),
)

PAGES = pa.schema(
    [
        *(TABLES.field(name) for name in _FROM_RECORD),
        ("record_digest", pa.string()),
        ("html", pa.string()),
        _ERROR,
    ]
)
PAGE_TABLES = TABLES.append(_ERROR)


def page_batches(tasks: Iterable[Task], settings: Settings) -> Iterator[pa.RecordBatch]:
    """A row for each page, and one with an `error` for each thing that could not be read."""
    rows: list[dict[str, Any]] = []
    size = 0
    for unit, inputs, _ in tasks:
        for item in inputs:
            for found in read_input(item, settings, Tally(), (unit.start, unit.end)):
                if isinstance(found, Document) and found.is_workbook:
                    continue
                rows.append(_page_row(found))
                if (size := size + 500 + len(rows[-1].get("html", b""))) >= _BATCH_BYTES:
                    yield pa.RecordBatch.from_pylist(rows, PAGES)
                    rows, size = [], 0
    if rows:
        yield pa.RecordBatch.from_pylist(rows, PAGES)


def table_batches(pages: Iterable[pa.RecordBatch], settings: Settings) -> Iterator[pa.RecordBatch]:
    """The tables of each page. Rows with an `error` pass through, and refusals join them."""
    for batch in pages:
        rows = batch.to_pylist()
        documents = [_document(row) for row in rows if row["html"] is not None]
        results = [
            item for each in run_watched(tables_of_each, documents, settings) for item in each
        ]
        tables = as_batch([item for item in results if isinstance(item, Table)], TABLES)
        yield tables.append_column(_ERROR, pa.nulls(tables.num_rows, _ERROR.type))
        errors = [
            {name: row.get(name) for name in ("source", "record_offset", "url", "error")}
            for row in rows
            if row.get("error")
        ]
        errors += (_error_row(item) for item in results if isinstance(item, Problem))
        yield pa.RecordBatch.from_pylist(errors, PAGE_TABLES)


def _page_row(found: Document | Problem) -> dict[str, Any]:
    if isinstance(found, Problem):
        return _error_row(found)
    try:
        html = to_utf8(found.body, found.charset)
    except Refused as error:
        return _error_row(found.problem(error.reason, error.detail))
    return {
        **{name: getattr(found, name) for name in _FROM_RECORD},
        "language": language_code(found.language),
        "record_digest": None if found.record_id else hashes.record_key(found),
        "html": html,
    }


def _error_row(problem: Problem) -> dict[str, Any]:
    error = {"reason": problem.reason, "detail": problem.detail}
    return {**problem._asdict(), "error": error}


def _document(row: dict[str, Any]) -> Document:
    known = {
        name: row[name] for name in (*_FROM_RECORD, "record_digest") if row.get(name) is not None
    }
    if isinstance(row["html"], bytes):
        return Document(row["html"], **known)
    return Document(row["html"].encode(), charset="utf-8", **known)
