"""From one document to its finished tables. This package joins the others, which never meet."""

from functools import lru_cache

from tablejob.core.document import Document, Problem
from tablejob.core.tally import Tally
from tablejob.pipeline.found import Found
from tablejob.pipeline.languages import in_languages
from tablejob.pipeline.page_steps import PageSteps
from tablejob.pipeline.provenance import add_provenance
from tablejob.pipeline.workbook_steps import WorkbookSteps
from tablejob.settings import Settings
from tablejob.structure.structure_model import load_model, model_file


class Pipeline:
    """Holds the settings and models of a run, and turns each document into tables.

    A `lean` one gives of a page's rejected table only the markup and the verdict.
    """

    def __init__(self, settings: Settings, lean: bool = False) -> None:
        self._settings = settings
        structure = load_model(settings.structure_model)
        self._pages = PageSteps(settings, structure, lean)
        self._workbooks = WorkbookSteps(settings, structure)
        described = {"structure": model_file(settings.structure_model).digest()}
        # A digest of each trained model in use.
        self.models = {
            **self._pages.models,
            **(described if settings.structure else {}),
            **self._workbooks.models,
        }

    def allowance(self, document: Document) -> tuple[float, int]:
        """The seconds that a document may take, and the memory that its process may."""
        if document.is_workbook:
            return self._settings.max_workbook_seconds, self._settings.max_workbook_memory
        return self._settings.max_page_seconds, self._settings.max_page_memory

    def tables(self, document: Document, tally: Tally) -> list[Found | Problem]:
        """The tables to keep, and a problem for each one refused.

        Raises `Refused` for the document as a whole.
        """
        steps = self._workbooks if document.is_workbook else self._pages
        results = list(steps.tables(document, tally))
        if tables := [result for result in results if isinstance(result, Found)]:
            with tally.stopwatch("write"):
                add_provenance(tables, document)
        wanted = self._settings.language
        return in_languages(wanted, results, tally) if wanted else results

    def described(self, html: bytes, language: str | None) -> Found:
        """The first table in some markup with its structure, whatever its verdict."""
        return self._pages.described(html, language)


pipeline_for = lru_cache(maxsize=8)(Pipeline)
