"""What the tags of tables do to the open elements."""

from tablejob.html.elements import Tag
from tablejob.html.pruning.categories import CATEGORIES, Category
from tablejob.html.pruning.open_elements import OpenElements, Unmodelled

_AROUND_CONTENT = Category.TABLE_SCOPE | Category.CELL


def is_between_cells(stack: OpenElements) -> bool:
    """Whether the parser is in a table, but in none of its cells."""
    return stack.tables > 0 and stack.tags[stack.innermost(_AROUND_CONTENT)] == Tag.TABLE


def start_part(stack: OpenElements, tag: int) -> None:
    """Of a row, a cell and the like. Outside a table the tag is ignored."""
    table = stack.innermost(Category.TABLE_SCOPE)
    if stack.tags[table] == Tag.TEMPLATE:
        raise Unmodelled
    if not table:
        return
    _close_cell(stack, table)
    levels = 2 if tag in (Tag.TD, Tag.TH) else 1 if tag == Tag.TR else 0
    if levels and not (stack.depth > table and stack.bits[table + 1] & Category.ROW_GROUP):
        _open_at(stack, table + 1, Tag.TBODY)
    if levels == 2 and not (stack.depth > table + 1 and stack.tags[table + 2] == Tag.TR):
        _open_at(stack, table + 2, Tag.TR)
    if tag in (Tag.COL, Tag.COLGROUP):  # whatever follows them closes the group
        stack.close(table + 1)
    else:
        _open_at(stack, table + 1 + levels, tag)


def end_part(stack: OpenElements, tag: int) -> None:
    if place := stack.find(tag, Category.TABLE_SCOPE):
        _close_cell(stack, place - 1)
        stack.close(place)


def _close_cell(stack: OpenElements, outside: int) -> None:
    cell = stack.innermost(_AROUND_CONTENT)
    if cell > outside and stack.bits[cell] & Category.CELL:
        stack.close_with_marker(cell)


def _open_at(stack: OpenElements, place: int, tag: int) -> None:
    stack.close(place)
    stack.push(tag, 0, CATEGORIES[tag])
