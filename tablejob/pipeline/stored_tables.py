"""Describe a table from its stored row, for one that lacks its structure or its tidy view."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from tablejob.core.column_values import Span
from tablejob.core.grid import Grid, grid_of
from tablejob.errors import Refused
from tablejob.html.icons import label_icons
from tablejob.html.page import Page
from tablejob.pipeline.describing import described
from tablejob.pipeline.found import Found
from tablejob.settings import Settings
from tablejob.structure.conventions import FIRST_WAY, UNSETTLED
from tablejob.structure.structure_model import shipped_model
from tablejob.structure.titles import Context


def described_again(row: Mapping[str, Any]) -> Found:
    """By the shipped model. The roles of its rows are kept, if it has any."""
    context = Context(
        caption=row["title"] or row["caption"],
        heading=row["heading"],
        before=[row["text_before"]] if row["text_before"] and row["row_roles"] else (),
        notes=row["notes"] or (),
        language=row["language"],
        is_sheet=row["sheet"] is not None,
    )
    grid = grid_of(row["cells"], [Span(**span) for span in row["spans"]])
    grid = _grid_in(row["html"], grid) if row["html"] else grid
    # A workbook's numbers are shown with points.
    mark = UNSETTLED if row["sheet"] is None else FIRST_WAY
    return Found(grid, None, described(grid, shipped_model(), context, row["row_roles"], mark))


def _grid_in(html: str, stored: Grid) -> Grid:
    """The markup has what the cells have lost: lines, footnote marks and styles.

    It is taken only if it gives a grid of the same size.
    """
    limits = Settings()
    with suppress(Refused):
        for table in Page(html.encode("utf-8", "replace"), limits.max_nesting).tables()[:1]:
            grid = table.grid(limits.max_slots)
            if (grid.n_rows, grid.n_cols) == (stored.n_rows, stored.n_cols):
                label_icons(table)
                return grid
    return stored
