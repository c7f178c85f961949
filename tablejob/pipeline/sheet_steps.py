"""The steps for the sheets of a workbook. They are imported only when one is met."""

from collections.abc import Iterator
from itertools import count

from tablejob.core.document import Document, Problem
from tablejob.core.grid import check_text
from tablejob.core.tally import Tally
from tablejob.errors import WORKBOOK_REASONS, Refused
from tablejob.pipeline.describing import described
from tablejob.pipeline.found import Found
from tablejob.settings import Settings
from tablejob.sheets import model_file
from tablejob.sheets.placed import Placed
from tablejob.sheets.planes import Planes
from tablejob.sheets.readers import UnreadSheet, read_sheets
from tablejob.sheets.sheet import Sheet
from tablejob.sheets.sheet_model import SheetModel
from tablejob.sheets.sheet_roles import sheet_roles
from tablejob.sheets.surroundings import surroundings
from tablejob.structure.conventions import FIRST_WAY, UNSETTLED
from tablejob.structure.structure_model import StructureModel
from tablejob.structure.titles import Context
from tablejob.text.language import language_code


class SheetSteps:
    def __init__(self, settings: Settings, structure: StructureModel) -> None:
        self._settings = settings
        self._structure = structure
        self._model = SheetModel.load(model_file(settings.sheet_model))

    def tables(self, document: Document, tally: Tally) -> Iterator[Found | Problem]:
        found = None
        try:
            for found in self._tables(document, tally):
                tally.damaged |= isinstance(found, Problem) and _harms_input(found.reason, document)
                yield found
        except Refused as error:
            tally.damaged |= _harms_input(error.reason, document)
            if found is None:
                raise
            yield document.problem(error.reason, error.detail)  # the sheets before it are kept

    def _tables(self, document: Document, tally: Tally) -> Iterator[Found | Problem]:
        sheets, indexes = read_sheets(document, self._settings), count()
        while True:
            with tally.stopwatch("parse"):
                sheet = next(sheets, None)
            if sheet is None:
                return
            tally.counts["sheets"] += 1
            try:
                if isinstance(sheet, UnreadSheet):
                    raise sheet.error
                yield from self._tables_on(sheet, document, indexes, tally)
            except Refused as error:
                yield document.problem(error.reason, _placed(error, sheet.name))

    def _tables_on(
        self, sheet: Sheet, document: Document, indexes: Iterator[int], tally: Tally
    ) -> Iterator[Found | Problem]:
        if not sheet.rows:
            return
        settings = self._settings
        with tally.stopwatch("parse"):
            placed = Placed(sheet, settings.max_sheet_slots)
        with tally.stopwatch("detect"):
            planes = Planes.of(placed, settings.max_sheet_slots)
            areas = self._model.ranges(planes, settings.sheet_detector)
            around = surroundings(sheet, areas)
        for area, (title, notes), index in zip(areas, around, indexes, strict=False):
            tally.counts["tables"] += 1
            try:
                with tally.stopwatch("parse"):
                    grid = placed.grid(area)
                    check_text(grid, settings.max_sheet_text_bytes)
            except Refused as error:
                yield document.problem(error.reason, _placed(error, sheet.name, area.name))
                continue
            values = {
                "table_index": index,
                "sheet": sheet.name,
                "cell_range": area.name,
                "genuine": True,
                "detector": settings.sheet_detector,
            }
            if settings.structure:
                with tally.stopwatch("structure"):
                    roles = sheet_roles(self._model.row_roles, grid, area, planes)
                    context = Context(
                        caption=title,
                        notes=notes,
                        language=language_code(document.language),
                        is_sheet=sheet.name is not None,
                    )
                    mark = FIRST_WAY if sheet.has_decimal_points else UNSETTLED
                    values.update(described(grid, self._structure, context, roles, mark))
            tally.counts["genuine_tables"] += 1
            yield Found(grid, None, values)


def _harms_input(reason: str, document: Document) -> bool:
    """A workbook that is a file of its own is its input, which is then not read whole."""
    return reason in WORKBOOK_REASONS and not (document.record_id or document.record_digest)


def _placed(error: Refused, sheet: str | None, cell_range: str | None = None) -> str:
    place = ", ".join(filter(None, (sheet and f"Sheet {sheet!r}", cell_range)))
    return f"{place}: {error.detail}" if place else error.detail
