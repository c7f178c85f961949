"""From one document to its finished tables. This package joins the others, which never meet."""

from functools import lru_cache
from urllib.parse import urlsplit

from tablejob.core import hashes
from tablejob.core.document import Document, Problem
from tablejob.core.tally import Tally
from tablejob.pipeline.pages import PageSteps
from tablejob.pipeline.structuring import Structuring
from tablejob.pipeline.workbooks import WorkbookSteps
from tablejob.settings import Settings
from tablejob.table import Table
from tablejob.text.language import language_code


class Pipeline:
    """Holds the settings and models of a run, and turns each document into tables."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._structuring = Structuring(settings)
        self._pages = PageSteps(settings, self._structuring)
        self._workbooks = WorkbookSteps(settings, self._structuring)

    @property
    def models(self) -> dict[str, str]:
        """A digest of each trained model in use."""
        return {**self._pages.models, **self._structuring.models, **self._workbooks.models}

    def allowance(self, document: Document) -> tuple[float, int]:
        """The seconds that a document may take, and the memory that its process may."""
        if document.is_workbook:
            return self._settings.max_workbook_seconds, self._settings.max_workbook_memory
        return self._settings.max_page_seconds, self._settings.max_page_memory

    def tables(self, document: Document, tally: Tally) -> list[Table | Problem]:
        """The tables to keep, and a problem for each one refused.

        Raises `Refused` for the document as a whole.
        """
        steps = self._workbooks if document.is_workbook else self._pages
        results = list(steps.tables(document, tally))
        if tables := [result for result in results if isinstance(result, Table)]:
            with tally.stopwatch("write"):
                _add_provenance(tables, document)
        return results


pipeline_for = lru_cache(maxsize=8)(Pipeline)


def _add_provenance(tables: list[Table], document: Document) -> None:
    record, host = hashes.record_key(document), _host_of(document.url)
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


def _host_of(url: str | None) -> str | None:
    try:
        return urlsplit(url or "").hostname
    except ValueError:
        return None
