"""The steps of the staged plan, from Arrow batch to Arrow batch. Spark only carries these."""

import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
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

_BATCH_BYTES, _BYTES_A_ROW = 8 << 20, 500
_ERROR = pa.field("error", pa.struct({"reason": pa.string(), "detail": pa.string()}))
_FROM_RECORD = (
    *("source", "record_offset", "record_length", "record_id", "url", "media_type"),
    *("fetched_at", "robots", "language", "truncated"),
)
_PASSED_ON = ("source", "record_offset", "url", "host", "error")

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
# What was counted for an input is handed on in a row of its own.
COUNTED_TABLES = PAGE_TABLES.append(
    pa.field("counts", pa.struct(dict.fromkeys(COUNTS, pa.int64())))
)

_last_judged = threading.local()


def page_batches(tasks: Iterable[Task], settings: Settings) -> Iterator[pa.RecordBatch]:
    """A row for each page, and one with an `error` for each thing that could not be read."""
    for pages in _pages_of(tasks, settings, defaultdict(Tally), tables_only=False):
        yield pa.RecordBatch.from_pylist(list(map(_page_row, pages)), PAGES)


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


def table_batches(pages: Iterable[pa.RecordBatch], settings: Settings) -> Iterator[pa.RecordBatch]:
    """The tables of each page. Rows with an `error` pass through, and more join them."""
    hosts = chosen_hosts(settings)
    for batch in pages:
        rows = batch.drop_columns("html").to_pylist()
        charset = "utf-8" if "string" in str(batch["html"].type) else None
        bodies = zip(batch["html"].cast(pa.large_binary()).to_pylist(), rows, strict=True)
        documents = [_document(body, charset, row) for body, row in bodies if body is not None]
        if hosts:
            documents = [each for each in documents if hosts.passes(host_of(each.url))]
        tables, problems, _ = run_watched(extract_all, documents, settings)
        yield from conformed(tables, PAGE_TABLES).to_batches()
        errors = [{name: row.get(name) for name in _PASSED_ON} for row in rows if row.get("error")]
        yield pa.RecordBatch.from_pylist([*errors, *map(_error_row, problems)], PAGE_TABLES)


def counted_batches(settings: Settings, tasks: Iterable[Task]) -> Iterator[pa.RecordBatch]:
    """Every judged table, for the UDFs. Those that are not to be kept are lean."""
    every = settings.replace(keep="all", markup=True)
    extract = partial(extract_all, lean=settings.keep != "all")
    tallies = defaultdict[str | None, Tally](Tally)
    for pages in _pages_of(tasks, settings, tallies, tables_only=True):
        documents = [page for page in pages if isinstance(page, Document)]
        tables, problems, found = run_watched(extract, documents, every)
        yield from conformed(tables, COUNTED_TABLES).to_batches()
        if problems := [page for page in pages if isinstance(page, Problem)] + problems:
            yield pa.RecordBatch.from_pylist(list(map(_error_row, problems)), COUNTED_TABLES)
        for source, tally in found.items():
            tallies[source].counts.update(tally.counts)
    counts = [{"source": source, "counts": tally.counts} for source, tally in tallies.items()]
    yield pa.RecordBatch.from_pylist(counts, COUNTED_TABLES)


def judged(
    settings: Settings, markup: pa.Array, detectors: pa.Array | None = None
) -> pa.StructArray:
    """The judgements of a batch. Spark hands the same one to each UDF, so it is parsed once."""
    key = (settings, markup, detectors)
    if getattr(_last_judged, "key", None) != key:
        judgements = run_watched(judge_batch, markup, detectors, settings)
        vars(_last_judged).update(key=key, judgements=judgements)
    return _last_judged.judgements


def _pages_of(
    tasks: Iterable[Task],
    settings: Settings,
    tallies: Mapping[str | None, Tally],
    tables_only: bool,
) -> Iterator[list[Document | Problem]]:
    """A batch's worth at a time."""
    pages: list[Document | Problem] = []
    size = 0
    for unit, inputs, _ in tasks:
        for item in inputs:
            tally, part = tallies[item.source], (unit.start, unit.end)
            for found in read_input(item, settings, tally, part, tables_only):
                if isinstance(found, Document) and found.is_workbook:
                    continue
                pages.append(found)
                size += _BYTES_A_ROW + (len(found.body) if isinstance(found, Document) else 0)
                if size >= _BATCH_BYTES:
                    yield pages
                    pages, size = [], 0
    if pages:
        yield pages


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
