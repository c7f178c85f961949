"""From a page to its tables: decode, parse, detect, lay out, describe."""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from tablejob.core.document import Document, Problem
from tablejob.core.grid import Grid, check_text
from tablejob.core.tally import Stopwatch, Tally
from tablejob.detect.detectors import Detector, make_detector
from tablejob.detect.verdict import Verdict
from tablejob.errors import Refused
from tablejob.html.icons import label_icons
from tablejob.html.joined import html_of
from tablejob.html.layout import check_size
from tablejob.html.links import Resolver
from tablejob.html.page import Page, PageTable
from tablejob.html.source import html_with_tables, read_page
from tablejob.pipeline.describing import described
from tablejob.pipeline.found import Found
from tablejob.pipeline.languages import declares_another
from tablejob.pipeline.page_context import context_of
from tablejob.settings import Settings
from tablejob.signals.furniture import boilerplate
from tablejob.signals.page_facts import page_facts
from tablejob.structure.structure_model import StructureModel
from tablejob.text.language import language_code


class _PageResult(NamedTuple):
    tables: int
    leaves: int
    reasons: list[str | None]  # of each verdict
    kept: list[Found]
    refused: dict[int, Refused]  # by the table's index
    is_skipped: bool = False


class PageSteps:
    def __init__(self, settings: Settings, structure: StructureModel) -> None:
        self._settings = settings
        self._structure = structure
        self._detector: Detector = make_detector(settings)
        self.models: dict[str, str] = self._detector.models

    def tables(self, document: Document, tally: Tally) -> Iterator[Found | Problem]:
        with tally.stopwatch("decode"):
            html = html_with_tables(document)
        if html is None:
            return
        with tally.stopwatch("parse"):
            read = partial(self._read, document, tally.stopwatch)
            result = read_page(html, self._settings.max_nesting, read)
        if result is None:
            return
        tally.counts["skipped_pages"] += result.is_skipped
        tally.counts["pages_with_table"] += bool(result.leaves)
        tally.counts["tables"] += result.tables
        tally.counts["leaf_tables"] += result.leaves
        tally.counts["genuine_tables"] += result.reasons.count(None)
        for reason in filter(None, result.reasons):
            tally.rejections[reason] += 1
        yield from result.kept
        for index, error in result.refused.items():
            yield document.problem(error.reason, f"Table {index}: {error.detail}")

    def described(self, html: bytes, language: str | None) -> Found:
        table = Page(html, self._settings.max_nesting).tables()[0]
        grid = table.grid(self._settings.max_slots)
        return Found(grid, None, self._described(table, grid, language))

    def _read(self, document: Document, stopwatch: Stopwatch, page: Page) -> _PageResult:
        languages = self._settings.language
        if languages and declares_another(languages, page.language(), document.language):
            return _PageResult(0, 0, [], [], {}, is_skipped=True)
        tables = page.tables()
        leaves = [table for table in tables if table.is_leaf]
        refused = self._oversized(leaves)
        with stopwatch("detect"):
            verdicts = self._detector.judge(tables, refused)
        wanted = verdicts if self._settings.keep == "all" else [v for v in verdicts if v.genuine]
        kept = []
        if wanted:
            resolver, of_page = Resolver(document.url, page.base()), _of_page(page, document)
            of_page.update(page_facts(page, resolver.base))
            for verdict in wanted:
                try:
                    kept.append(self._found(verdict, resolver, of_page, stopwatch))
                except Refused as error:
                    refused[verdict.table.index] = error.with_traceback(None)
        reasons = [verdict.reason for verdict in verdicts if verdict.table.index not in refused]
        return _PageResult(len(tables), len(leaves), reasons, kept, refused)

    def _oversized(self, tables: list[PageTable]) -> dict[int, Refused]:
        refused = {}
        for table in tables:
            try:
                check_size(table.markup, table.rows(), self._settings.max_slots)
            except Refused as error:
                refused[table.index] = error.with_traceback(None)
        return refused

    def _found(
        self, verdict: Verdict, resolver: Resolver, of_page: dict[str, Any], stopwatch: Stopwatch
    ) -> Found:
        table, settings = verdict.table, self._settings
        grid = table.grid(settings.max_slots)
        check_text(grid, settings.max_text_bytes)
        values = {
            **of_page,
            "table_index": table.index,
            "html": html_of(table) if settings.markup else None,
            "boilerplate": boilerplate(table.page, table.node, grid),
            "is_leaf": table.is_leaf,
            "caption": table.caption() or None,
            "heading": table.heading() or None,
            "text_before": table.text_before().replace("\n", " ") or None,
            "text_after": table.text_after().replace("\n", " ") or None,
            "row_ratio": verdict.scores.row_ratio,
            "row_distance": verdict.scores.row_distance,
            "simple_matching": verdict.scores.simple_matching,
            "genuine": verdict.genuine,
            "score": verdict.score,
            "detector": settings.detector,
            "reason": verdict.reason,
        }
        if verdict.genuine and settings.structure:
            with stopwatch("structure"):
                values.update(self._described(table, grid, of_page["language"]))
        return Found(grid, resolver.links_of(table.markup, table.rows(), grid), values)

    def _described(self, table: PageTable, grid: Grid, language: str | None) -> dict[str, Any]:
        label_icons(table)
        return described(grid, self._structure, context_of(table, language))


def _of_page(page: Page, document: Document) -> dict[str, Any]:
    robots = [*map(str.strip, page.robots()), document.robots]
    return {
        "page_title": page.title(),
        "language": language_code(page.language()) or language_code(document.language),
        "robots": ", ".join(filter(None, robots)) or None,
    }
