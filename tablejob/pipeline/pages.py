"""From a page to its tables: decode, parse, detect, lay out, describe."""

from collections.abc import Iterator, Sequence

from tablejob.core.document import Document, Problem
from tablejob.core.markup import TableMarkup
from tablejob.core.tally import Tally
from tablejob.detect.detectors import make_detector
from tablejob.detect.verdict import Verdict
from tablejob.errors import Refused
from tablejob.html.grid import Layout, check_size, lay_out
from tablejob.html.links import base_address, links_of
from tablejob.html.page import Page, markup_with_tables
from tablejob.pipeline.structuring import Structuring
from tablejob.settings import Settings
from tablejob.table import Table
from tablejob.text.language import language_code


class PageSteps:
    def __init__(self, settings: Settings, structuring: Structuring) -> None:
        self._settings = settings
        self._structuring = structuring
        self._detector = make_detector(settings)
        self.models = self._detector.models

    def tables(self, document: Document, tally: Tally) -> Iterator[Table | Problem]:
        with tally.stopwatch("decode"):
            markup = markup_with_tables(document)
        if markup is None:
            return
        with tally.stopwatch("parse"):
            page = Page(markup, self._settings.max_nesting)
            leaves = [table for table in page.tables if table.is_leaf]
            refused = self._oversized(leaves)
        with tally.stopwatch("detect"):
            verdicts = self._detector.judge(page.tables, refused)
        with tally.stopwatch("parse"):
            tables = self._kept_tables(verdicts, page, document, refused, tally)
        verdicts = [verdict for verdict in verdicts if verdict.table.index not in refused]
        reasons = [verdict.reason for verdict in verdicts if verdict.reason]
        tally.counts["pages_with_table"] += bool(leaves)
        tally.counts["tables"] += len(page.tables)
        tally.counts["leaf_tables"] += len(leaves)
        tally.counts["genuine_tables"] += len(verdicts) - len(reasons)
        for reason in reasons:
            tally.rejections[reason] += 1
        yield from tables
        for index, error in refused.items():
            yield document.problem(error.reason, f"Table {index}: {error.detail}")

    def _oversized(self, tables: Sequence[TableMarkup]) -> dict[int, Refused]:
        refused = {}
        for table in tables:
            try:
                check_size(table.rows, self._settings.max_slots)
            except Refused as error:
                refused[table.index] = error.with_traceback(None)
        return refused

    def _kept_tables(
        self,
        verdicts: list[Verdict],
        page: Page,
        document: Document,
        refused: dict[int, Refused],
        tally: Tally,
    ) -> list[Table]:
        kept = [v for v in verdicts if v.genuine or self._settings.keep == "all"]
        if not kept:
            return []
        base = base_address(document.url, page.base)
        title, language = page.title, language_code(page.language)
        robots = ", ".join(filter(None, map(str.strip, page.robots))) or None
        tables = []
        for verdict in kept:
            try:
                layout = lay_out(verdict.table.rows, self._settings.max_slots)
                table = self._table(verdict, layout, base)
            except Refused as error:
                refused[verdict.table.index] = error.with_traceback(None)
                continue
            table.page_title, table.language, table.robots = title, language, robots
            if table.genuine and self._settings.structure:
                with tally.stopwatch("structure"):
                    self._structuring.describe_html(table, layout, verdict.table)
            tables.append(table)
        return tables

    def _table(self, verdict: Verdict, layout: Layout, base: str) -> Table:
        markup = verdict.table
        return Table(
            table_index=markup.index,
            cells=layout.texts(self._settings.max_text_bytes),
            spans=layout.spans,
            links=links_of(layout, base),
            html=markup.html if self._settings.markup else None,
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
            detector=self._settings.detector,
            reason=verdict.reason,
        )
