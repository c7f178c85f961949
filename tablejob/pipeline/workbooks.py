"""From a workbook to its tables."""

from collections.abc import Iterator

from tablejob.document import Document, Problem
from tablejob.pipeline.structuring import Structuring
from tablejob.settings import Settings
from tablejob.table import Table
from tablejob.tally import Tally


class WorkbookSteps:
    def __init__(self, settings: Settings, structuring: Structuring) -> None:
        self.models: dict[str, str] = {}

    def tables(self, document: Document, tally: Tally) -> Iterator[Table | Problem]:
        yield from ()
