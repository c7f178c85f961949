"""From a page to its tables: decode, parse, detect, lay out, describe."""

from functools import partial
from typing import Any

from tablejob.core.document import Document, Problem
from tablejob.core.grid import Grid, check_text
from tablejob.core.stopwatch import Stopwatch
from tablejob.core.tally import Tally
from tablejob.detect.detectors import OF_GRIDS, Detector, make_detector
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
from tablejob.signals.furniture import Furniture
from tablejob.signals.page_facts import page_facts
from tablejob.structure.conventions import regional_mark
from tablejob.structure.structure_model import StructureModel
from tablejob.text.language import language_code

_LONGEST_OF_PAGE = 1000  # in characters, of what is written again with each table


class _PageResult:
    def __init__(self, tables: int, leaves: int, is_skipped: bool = False) -> None:
        self.tables, self.leaves, self.is_skipped = tables, leaves, is_skipped
        self.reasons: list[str | None] = []  # of each verdict
        self.kept: list[Found] = []
        self.refused: dict[int, Refused] = {}  # by the table's index


class PageSteps:
    def __init__(self, settings: Settings, structure: StructureModel, lean: bool) -> None:
        self._lean = lean
        self._settings = settings
        self._structure = structure
        self._detector: Detector = make_detector(settings)
        self._only_grids: bool = (lean or settings.keep != "all") and settings.detector in OF_GRIDS
        self.models: dict[str, str] = self._detector.models

    def tables(self, document: Document, tally: Tally) -> list[Found | Problem]:
        stopwatch: Stopwatch = tally.stopwatch
        with stopwatch("decode"):
            html = html_with_tables(document)
        if html is None:
            return []
        with stopwatch("parse"):
            read, deepest = partial(_read, self, document, stopwatch), self._settings.max_nesting
            result: _PageResult | None = read_page(html, deepest, read, self._only_grids)
        if result is None:
            return []
        _count(result, tally)
        problems = [
            document.problem(error.reason, f"Table {index}: {error.detail}")
            for index, error in result.refused.items()
        ]
        return [*result.kept, *problems]

    def described(self, html: bytes, language: str | None) -> Found:
        table = Page(html, self._settings.max_nesting).tables()[0]
        grid = table.grid(self._settings.max_slots)
        return Found(grid, None, self._described(table, grid, language))

    def read(self, document: Document, stopwatch: Stopwatch, page: Page) -> _PageResult:
        languages = self._settings.language
        if languages and declares_another(languages, page.language(), document.language):
            return _PageResult(0, 0, True)
        tables = page.tables()
        leaves = [table for table in tables if table.is_leaf]
        result = _PageResult(len(tables), len(leaves))
        self._refuse_oversized(leaves, result)
        with stopwatch("detect"):
            verdicts = self._detector.judge(tables, result.refused)
        wanted = verdicts if self._settings.keep == "all" else [v for v in verdicts if v.genuine]
        verdict: Verdict
        if wanted:
            resolver, of_page = Resolver(document.url, page.base()), _of_page(page, document)
            furniture = Furniture(page)
            of_page.update(page_facts(page, furniture, resolver.base))
            for verdict in wanted:
                try:
                    result.kept.append(
                        self._found(verdict, resolver, furniture, of_page, stopwatch)
                    )
                except Refused as error:
                    result.refused[verdict.table.index] = error.with_traceback(None)
        for verdict in verdicts:
            if verdict.table.index not in result.refused:
                result.reasons.append(verdict.reason)
        return result

    def _refuse_oversized(self, tables: list[PageTable], result: _PageResult) -> None:
        """One row has a slot for each cell, so on most pages it need not be read for this."""
        max_slots: int = self._settings.max_slots
        table: PageTable
        for table in tables:
            try:
                if table.most_rows > 1 or table.page.landmarks.n_cells > max_slots:
                    check_size(table.markup, table.rows(), max_slots)
            except Refused as error:
                result.refused[table.index] = error.with_traceback(None)

    def _found(
        self,
        verdict: Verdict,
        resolver: Resolver,
        furniture: Furniture,
        of_page: dict[str, Any],
        stopwatch: Stopwatch,
    ) -> Found:
        table, settings = verdict.table, self._settings
        values = {
            "table_index": table.index,
            "html": html_of(table) if settings.markup else None,
            "is_leaf": table.is_leaf,
            "row_ratio": verdict.scores.ratio(),
            "row_distance": verdict.scores.row_distance,
            "simple_matching": verdict.scores.simple_matching,
            "genuine": verdict.genuine,
            "score": verdict.score,
            "detector": settings.detector,
            "reason": verdict.reason,
        }
        if self._lean and not verdict.genuine:
            return Found(Grid(table.markup.cells, 0, 0), None, values)
        grid = table.grid(settings.max_slots)
        check_text(grid, settings.max_text_bytes)
        values.update(of_page)
        values["boilerplate"] = furniture.boilerplate(table.node, grid)
        _add_surroundings(values, table)
        if verdict.genuine and settings.structure:
            with stopwatch("structure"):
                values.update(self._described(table, grid, of_page["language"]))
        return Found(grid, resolver.links_of(table.markup, table.rows(), grid), values)

    def _described(self, table: PageTable, grid: Grid, language: str | None) -> dict[str, Any]:
        label_icons(table)
        mark = regional_mark(table.page.language())
        return described(grid, self._structure, context_of(table, language), None, mark)


def _read(steps: PageSteps, document: Document, stopwatch: Stopwatch, page: Page) -> _PageResult:
    """Cython cannot pass on a compiled method as a value."""
    return steps.read(document, stopwatch, page)


def _count(result: _PageResult, tally: Tally) -> None:
    counts = tally.counts
    counts["skipped_pages"] += result.is_skipped
    counts["pages_with_table"] += bool(result.leaves)
    counts["tables"] += result.tables
    counts["leaf_tables"] += result.leaves
    counts["genuine_tables"] += result.reasons.count(None)
    tally.rejections.update([reason for reason in result.reasons if reason])


def _add_surroundings(values: dict[str, Any], table: PageTable) -> None:
    values["caption"], values["heading"] = table.caption() or None, table.heading() or None
    values["text_before"] = table.text_before().replace("\n", " ") or None
    values["text_after"] = table.text_after().replace("\n", " ") or None


def _of_page(page: Page, document: Document) -> dict[str, Any]:
    robots = [*map(str.strip, page.robots()), document.robots]
    return {
        "page_title": (page.title() or "")[:_LONGEST_OF_PAGE] or None,
        "language": language_code(page.language()) or language_code(document.language),
        "robots": ", ".join(filter(None, robots))[:_LONGEST_OF_PAGE] or None,
    }
