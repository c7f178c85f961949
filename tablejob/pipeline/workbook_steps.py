"""From a workbook to its tables: read each sheet, find its ranges, describe them."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from tablejob.core.document import Document, Problem
from tablejob.core.tally import Tally
from tablejob.pipeline.found import Found
from tablejob.settings import Settings
from tablejob.sheets import check_detector, model_file
from tablejob.structure.structure_model import StructureModel

if TYPE_CHECKING:
    from tablejob.pipeline.sheet_steps import SheetSteps


class WorkbookSteps:
    """Most runs meet no workbook, so the readers and the model are loaded for the first one."""

    def __init__(self, settings: Settings, structure: StructureModel) -> None:
        check_detector(settings.sheet_detector)
        self._settings = settings
        self._structure = structure
        self.models = {"sheets": model_file(settings.sheet_model).digest()}
        if settings.sheet_model:
            _ = self._steps  # a wrong file must stop the call, not fail each workbook

    @cached_property
    def _steps(self) -> "SheetSteps":
        from tablejob.pipeline.sheet_steps import SheetSteps

        return SheetSteps(self._settings, self._structure)

    def tables(self, document: Document, tally: Tally) -> Iterator[Found | Problem]:
        return self._steps.tables(document, tally)
