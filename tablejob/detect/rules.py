"""The four rules of Liao, Liu and Sun (2009). The first that matches decides."""

from tablejob.core.markup import TableMarkup

# The paper gives no thresholds.
_MOST_EMBEDDED_A_CELL = 0.25
_FEWEST_CELLS = 6
_EMBEDDED = frozenset(("img", "frame", "iframe", "form"))


def broken_rule(table: TableMarkup) -> str | None:
    cells = [cell for row in table.rows for cell in row.cells]
    if cells and (table.caption or any(cell.tags[0] == "th" for cell in cells)):
        return None
    embedded = sum(cell.scripts + sum(tag in _EMBEDDED for tag in cell.tags) for cell in cells)
    if embedded > _MOST_EMBEDDED_A_CELL * len(cells):
        return "many-embedded-elements"
    if len(cells) < _FEWEST_CELLS:
        return "too-few-cells"
    if 2 * sum(not cell.text for cell in cells) >= len(cells):
        return "mostly-empty"
    return None
