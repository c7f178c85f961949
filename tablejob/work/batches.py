"""The steps of the staged plan, from Arrow batch to Arrow batch. Spark only carries these."""

import threading
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

import pyarrow as pa

from tablejob.core import hashes
from tablejob.core.document import Document, Problem
from tablejob.core.hosts import host_of
from tablejob.core.tally import COUNTS, Tally
from tablejob.errors import INPUT_REASONS, Refused
from tablejob.output.formats import conformed
from tablejob.output.plans import Unit
from tablejob.output.schema import TABLES
from tablejob.pipeline.reading import read_input
from tablejob.settings import UNKNOWN_LANGUAGE, Settings
from tablejob.storage.captures import Wanted
from tablejob.storage.chosen_hosts import chosen_hosts
from tablejob.storage.inputs import input_at
from tablejob.storage.listings import archive_address
from tablejob.text.charset import to_utf8
from tablejob.text.language import language_code
from tablejob.work.capture_rows import Naming, by_file, capture_rows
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


def capture_batches(
    naming: Naming, settings: Settings, rows: Iterable[pa.RecordBatch]
) -> Iterator[pa.RecordBatch]:
    hosts = chosen_hosts(settings)
    return (capture_rows(batch, naming, "the frame", hosts) for batch in rows)


def captured_page_batches(
    settings: Settings, captures: Iterable[pa.RecordBatch]
) -> Iterator[pa.RecordBatch]:
    """`page_batches` of captures that are sorted by their files."""
    inputs = (
        input_at(archive_address(file, settings))._replace(wanted=Wanted.of(its))
        for file, its in by_file(captures)
    )
    return page_batches((Task(Unit((item.source,)), (item,)) for item in inputs), settings)


def chosen_batches(settings: Settings, rows: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    """Stored tables and errors, with a column `chosen` that says whether the filters pass them."""
    hosts, languages = chosen_hosts(settings), settings.language

    def is_chosen(row: dict[str, Any]) -> bool:
        if row["error"] and row["error"]["reason"] in INPUT_REASONS:
            return True
        if (
            languages
            and not row["error"]
            and (row["language"] or UNKNOWN_LANGUAGE) not in languages
        ):
            return False
        return not hosts or hosts.passes(host_of(row["url"]))

    for batch in rows:
        chosen = map(is_chosen, batch.select(["url", "language", "error"]).to_pylist())
        yield batch.append_column("chosen", pa.array(chosen, pa.bool_()))


def table_batches(
    pages: Iterable[pa.RecordBatch], settings: Settings, lean: bool = False
) -> Iterator[pa.RecordBatch]:
    """The tables of each page. Rows with an `error` or `counts` pass through; more join them."""
    hosts = chosen_hosts(settings)
    for batch in pages:
        counting = COUNTED.name in batch.schema.names
        schema = PAGE_TABLES.append(COUNTED) if counting else PAGE_TABLES
        rows = batch.drop_columns("html").to_pylist()
        charset = "utf-8" if "string" in str(batch["html"].type) else None
        bodies = zip(batch["html"].cast(pa.large_binary()).to_pylist(), rows, strict=True)
        documents = [_document(body, charset, row) for body, row in bodies if body is not None]
        if hosts:
            documents = [each for each in documents if hosts.passes(host_of(each.url))]
        tables, problems, tallies = run_watched(
            partial(extract_all, lean=lean), documents, settings
        )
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


def counted_batches(settings: Settings, tasks: Iterable[Task]) -> Iterator[pa.RecordBatch]:
    """Every judged table, for the UDFs. Those that are not to be kept are lean."""
    pages, every = (
        page_batches(tasks, settings, counting=True),
        settings.replace(keep="all", markup=True),
    )
    return table_batches(pages, every, lean=settings.keep != "all")


def judged(
    settings: Settings, markup: pa.Array, detectors: pa.Array | None = None
) -> pa.StructArray:
    """The judgements of a batch. Spark hands the same one to each UDF, so it is parsed once."""
    key = (settings, markup, detectors)
    if getattr(_last_judged, "key", None) != key:
        judgements = run_watched(judge_batch, markup, detectors, settings)
        vars(_last_judged).update(key=key, judgements=judgements)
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
