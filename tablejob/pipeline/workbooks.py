"""From a workbook to its tables: read each sheet, find its ranges, describe them."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from tablejob.core.document import Document, Problem
from tablejob.core.tally import Tally
from tablejob.pipeline.structuring import Structuring
from tablejob.settings import Settings
from tablejob.sheets import check_detector, model_file
from tablejob.table import Table

if TYPE_CHECKING:
    from tablejob.pipeline.sheets import SheetSteps


class WorkbookSteps:
    """Most runs meet no workbook, so the readers and the model are loaded for the first one."""

    def __init__(self, settings: Settings, structuring: Structuring) -> None:
        check_detector(settings.sheet_detector)
        self._settings = settings
        self._structuring = structuring
        self.models = {"sheets": model_file(settings.sheet_model).digest()}
        if settings.sheet_model:
            _ = self._steps  # a wrong file must stop the call, not fail each workbook

    @cached_property
    def _steps(self) -> "SheetSteps":
        from tablejob.pipeline.sheets import SheetSteps

        return SheetSteps(self._settings, self._structuring)

    def tables(self, document: Document, tally: Tally) -> Iterator[Table | Problem]:
        return self._steps.tables(document, tally)
