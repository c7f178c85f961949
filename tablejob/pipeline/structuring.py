"""Fill the structure columns of a genuine table."""

from tablejob.cell import Cell
from tablejob.html.grid import Layout
from tablejob.markup import TableMarkup
from tablejob.settings import Settings
from tablejob.table import Table


class Structuring:
    def __init__(self, settings: Settings) -> None:
        self.models: dict[str, str] = {}

    def describe_html(self, table: Table, layout: Layout, markup: TableMarkup) -> None:
        pass

    def describe_sheet(self, table: Table, slots: list[list[Cell]], roles: list[str]) -> None:
        """`table.title` and `table.notes` already hold what stands around the range."""
