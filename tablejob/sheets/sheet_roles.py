"""The role of each row of a table on a sheet: H header, D data or N neither."""

from collections.abc import Iterable, Mapping

from tablejob.core.column_values import Span
from tablejob.core.grid import Grid
from tablejob.sheets.area import Area
from tablejob.sheets.planes import Planes
from tablejob.sheets.row_cues import row_cues
from tablejob.structure.crf import Crf
from tablejob.structure.feature_space import Chain
from tablejob.structure.profile import Profile
from tablejob.structure.row_features import row_features
from tablejob.structure.row_roles import settled


def sheet_roles(crf: Crf, grid: Grid, area: Area, planes: Planes) -> list[str]:
    """A row that the planes left out of a uniform stretch has the role of the row before it."""
    rows, chain = row_items(grid, area, planes)
    known = dict(zip(rows, crf.predict(chain), strict=True))
    roles: list[str] = []
    for row in range(grid.n_rows):
        roles.append("N" if grid.is_blank(row) else known.get(row) or (roles[-1] if roles else "D"))
    _deepen_header(roles, grid.span_list())
    return settled(Profile(grid), roles)


def _deepen_header(roles: list[str], spans: list[Span]) -> None:
    """A first header row that heads groups of columns reaches as far down as its other cells."""
    first = [span for span in spans if span.row == 0]
    depth = min((span.rows for span in first if span.rows > 1), default=1)
    has_groups = any(span.cols > 1 and span.rows < depth for span in first)
    if roles[0] == "H" and has_groups and depth < len(roles):
        roles[:depth] = ["H" if role == "D" else role for role in roles[:depth]]


def row_items(grid: Grid, area: Area, planes: Planes) -> tuple[list[int], Chain]:
    """The numbers of the grid's rows that are worth judging, and their features."""
    table = planes.within(area)
    cues = row_cues(table) if table.marks.any() else {}
    rows = [number - area.top for number in cues]
    usual, chain = row_features(Profile(grid.only(rows))), Chain(len(rows))
    for item, own in enumerate(cues.values()):
        if not usual.is_blank(item):
            chain.copy_item(usual, item)
            own.add_to(chain)
        chain.end_item()
    return rows, chain


def roles_by_row(tables: Iterable[Mapping[int, str]]) -> dict[int, str]:
    """One role for each row of a sheet. Where tables stand side by side, H comes before D."""
    found: dict[int, str] = {}
    for roles in tables:
        for row, role in roles.items():
            found[row] = min(role, found.get(row, "N"), key="HDN".index)
    return found
