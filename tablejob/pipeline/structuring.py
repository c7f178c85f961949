"""Fill the structure columns of a genuine table."""

from tablejob.core.cell import Cell
from tablejob.core.markup import TableMarkup
from tablejob.html.grid import Layout
from tablejob.html.styles import styled_slots
from tablejob.settings import Settings
from tablejob.structure.describe import Context, describe
from tablejob.structure.model import load_model, model_file
from tablejob.table import Table


class Structuring:
    def __init__(self, settings: Settings) -> None:
        path = settings.structure_model
        self._model = load_model(path)
        self.models = {"structure": model_file(path).digest()} if settings.structure else {}

    def describe_html(self, table: Table, layout: Layout, markup: TableMarkup) -> None:
        describe(table, styled_slots(layout), self._model, Context.around(markup))

    def describe_sheet(self, table: Table, slots: list[list[Cell]], roles: list[str]) -> None:
        """`table.title` and `table.notes` already hold what stands around the range."""
        describe(table, slots, self._model, Context(), roles)
