"""The role of each row of a table on a sheet: H header, D data or N neither."""

from collections.abc import Iterable, Mapping

from tablejob.sheets.area import Area
from tablejob.sheets.block import Block
from tablejob.sheets.grid import Grid
from tablejob.sheets.row_cues import row_cues
from tablejob.structure.crf import Crf, Item
from tablejob.structure.row_features import row_features
from tablejob.table import Span


def row_roles(crf: Crf, block: Block, area: Area, grid: Grid) -> list[str]:
    """A row that the grid left out of a uniform stretch has the role of the row before it."""
    rows, items = row_items(block, area, grid)
    known = dict(zip(rows, crf.predict(items), strict=True))
    roles: list[str] = []
    for number, slots in enumerate(block.slots):
        is_filled = any(cell.text for cell in slots)
        roles.append(known.get(number) or (roles[-1] if roles else "D") if is_filled else "N")
    _deepen_header(roles, block.spans)
    return roles


def _deepen_header(roles: list[str], spans: list[Span]) -> None:
    """A first header row that heads groups of columns reaches as far down as its other cells."""
    first = [span for span in spans if span.row == 0]
    depth = min((span.rows for span in first if span.rows > 1), default=1)
    has_groups = any(span.cols > 1 and span.rows < depth for span in first)
    if roles[0] == "H" and has_groups and depth < len(roles):
        roles[:depth] = ["H" if role == "D" else role for role in roles[:depth]]


def row_items(block: Block, area: Area, grid: Grid) -> tuple[list[int], list[Item]]:
    """The numbers of the block's rows that are worth judging, and their features."""
    table = grid.within(area)
    cues = row_cues(table) if table.marks.any() else {}
    rows = [number - area.top for number in cues]
    items = zip(row_features(*block.only(rows)), cues.values(), strict=True)
    return rows, [item and (*item, own) for item, own in items]


def roles_by_row(tables: Iterable[Mapping[int, str]]) -> dict[int, str]:
    """One role for each row of a sheet. Where tables stand side by side, H comes before D."""
    found: dict[int, str] = {}
    for roles in tables:
        for row, role in roles.items():
            found[row] = min(role, found.get(row, "N"), key="HDN".index)
    return found
