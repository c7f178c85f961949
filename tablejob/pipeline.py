"""From one document to its finished tables: parse, detect, structure."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from urllib.parse import urlsplit

from tablejob import hashes
from tablejob.detect.detectors import make_detector
from tablejob.detect.verdict import Verdict
from tablejob.document import Document, Problem
from tablejob.errors import Refused
from tablejob.html.grid import check_size, lay_out
from tablejob.html.links import base_address, links_of
from tablejob.html.page import Page, markup_with_tables
from tablejob.language import language_code
from tablejob.markup import TableMarkup
from tablejob.settings import Settings
from tablejob.table import Table
from tablejob.tally import Tally


class Pipeline:
    """Holds the settings and models of a run, and turns each document into tables."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._detector = make_detector(settings)

    @property
    def models(self) -> dict[str, str]:
        """A digest of each trained model in use."""
        return self._detector.models

    def allowance(self, document: Document) -> tuple[float, int]:
        """The seconds that a document may take, and the memory that its process may."""
        return self.settings.max_page_seconds, self.settings.max_page_memory

    def tables(self, document: Document, tally: Tally) -> list[Table | Problem]:
        """The tables to keep, and a problem for each one refused.

        Raises `Refused` for the document as a whole.
        """
        results = list(self._page_tables(document, tally))
        tables = [result for result in results if isinstance(result, Table)]
        if tables:
            with tally.stopwatch("write"):
                _add_provenance(tables, document)
        return results

    def _page_tables(self, document: Document, tally: Tally) -> Iterator[Table | Problem]:
        with tally.stopwatch("decode"):
            markup = markup_with_tables(document)
        if markup is None:
            return
        with tally.stopwatch("parse"):
            page = Page(markup, self.settings.max_nesting)
            leaves = [table for table in page.tables if table.is_leaf]
            refused = self._oversized(leaves)
        with tally.stopwatch("detect"):
            verdicts = self._detector.judge(page.tables, refused)
        with tally.stopwatch("parse"):
            tables = self._kept_tables(verdicts, page, document, refused)
        verdicts = [verdict for verdict in verdicts if verdict.table.index not in refused]
        tally.counts.update(
            pages_with_table=int(bool(leaves)),
            tables=len(page.tables),
            leaf_tables=len(leaves),
            genuine_tables=sum(verdict.genuine for verdict in verdicts),
        )
        tally.rejections.update(verdict.reason for verdict in verdicts if verdict.reason)
        yield from tables
        for index, error in refused.items():
            yield problem_with(document, Refused(error.reason, f"Table {index}: {error.detail}"))

    def _oversized(self, tables: Sequence[TableMarkup]) -> dict[int, Refused]:
        refused = {}
        for table in tables:
            try:
                check_size(table.rows, self.settings.max_slots)
            except Refused as error:
                refused[table.index] = error.with_traceback(None)
        return refused

    def _kept_tables(
        self, verdicts: list[Verdict], page: Page, document: Document, refused: dict[int, Refused]
    ) -> list[Table]:
        kept = [v for v in verdicts if v.genuine or self.settings.keep == "all"]
        if not kept:
            return []
        base = base_address(document.url, page.base)
        title, language = page.title, language_code(page.language)
        robots = ", ".join(filter(None, map(str.strip, page.robots))) or None
        tables = []
        for verdict in kept:
            try:
                table = self._table(verdict, base)
            except Refused as error:
                refused[verdict.table.index] = error.with_traceback(None)
            else:
                table.page_title, table.language, table.robots = title, language, robots
                tables.append(table)
        return tables

    def _table(self, verdict: Verdict, base: str) -> Table:
        markup = verdict.table
        layout = lay_out(markup.rows, self.settings.max_slots)
        return Table(
            table_index=markup.index,
            cells=layout.texts(self.settings.max_text_bytes),
            spans=layout.spans,
            links=links_of(layout, base),
            html=markup.html if self.settings.html else None,
            is_leaf=markup.is_leaf,
            caption=markup.caption or None,
            heading=markup.heading or None,
            text_before=markup.text_before.replace("\n", " ") or None,
            text_after=markup.text_after.replace("\n", " ") or None,
            row_ratio=verdict.scores.row_ratio,
            row_distance=verdict.scores.row_distance,
            simple_matching=verdict.scores.simple_matching,
            genuine=verdict.genuine,
            score=verdict.score,
            detector=self.settings.detector,
            reason=verdict.reason,
        )


pipeline_for = lru_cache(maxsize=8)(Pipeline)


def problem_with(document: Document, error: Refused) -> Problem:
    return Problem(
        document.source, document.record_offset, document.url, error.reason, error.detail
    )


def _add_provenance(tables: list[Table], document: Document) -> None:
    record, host = hashes.record_key(document), host_of(document.url)
    for table in tables:
        table.table_id = hashes.table_id(record, table.sheet, table.table_index)
        table.content_hash = hashes.content_hash(table.cells)
        table.source = document.source
        table.record_offset = document.record_offset
        table.record_length = document.record_length
        table.record_id = document.record_id
        table.url, table.host = document.url, host
        table.media_type = document.media_type
        table.fetched_at = document.fetched_at
        table.truncated = document.truncated
        table.robots = ", ".join(filter(None, (table.robots, document.robots))) or None
        table.language = table.language or language_code(document.language)


def host_of(url: str | None) -> str | None:
    try:
        return urlsplit(url or "").hostname
    except ValueError:
        return None
