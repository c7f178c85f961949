"""The heading under which a table stands, and the clues that its place gives."""

from tablejob.html.clues import Clue
from tablejob.html.elements import ROLES, Role, Tag
from tablejob.html.nodes import Dom
from tablejob.html.page import Page, PageTable
from tablejob.text.title_wording import is_hint

_MOST_TABLES_BACK = 16
_MOST_STEPS = 64  # out of an element: pages nest without end
_NEAR_STEPS = 3


def heading_over(table: PageTable) -> int:
    """The nearest one, or if that is a cell of an earlier table, the one over that; 0 if none."""
    page, heading, index = table.page, table.heading_node(), table.index
    landmarks = page.landmarks
    holder = _grid_around(page.dom, heading)
    while holder and index > max(table.index - _MOST_TABLES_BACK, 0):
        index -= 1
        if landmarks.tables[index] != holder:
            continue
        if landmarks.parents.at(index + 1) == index:
            return heading  # a table that holds others lays out the page
        heading = page.nearest_heading(landmarks.headings_above.at(index))
        holder = _grid_around(page.dom, heading)
    return 0 if holder and _steps_to(page.dom, table.node, holder) < 0 else heading


def heading_title(page: Page, heading: int) -> str:
    """Empty if it is no title. A heading that is all button, as in an accordion, still is one."""
    text = page.heading_text(heading, True)
    if not text and not page.heading_text(heading, False).islower():  # the name of an icon
        text = page.heading_text(heading, False)
    return "" if is_hint(text) else text


def far_clues(dom: Dom, heading: int, table: int) -> int:
    """By the ways from the two up to the element that holds both."""
    node, steps, rise = dom.parent(heading), 0, -1
    while node and steps < _MOST_STEPS:
        rise = _steps_to(dom, table, node)
        if rise >= 0:
            break
        node, steps = dom.parent(node), steps + 1
    clues = Clue.FAR_HEADING | (Clue.WRAPPED_HEADING if steps >= _NEAR_STEPS else 0)
    return clues | (0 if 0 <= rise <= _NEAR_STEPS else Clue.OUTER_HEADING)


def _steps_to(dom: Dom, node: int, ancestor: int) -> int:
    """-1 if it is none."""
    for steps in range(_MOST_STEPS):
        if node == ancestor:
            return steps
        node = node and dom.parent(node)
        if not node:
            break
    return -1


def _grid_around(dom: Dom, node: int) -> int:
    """The table in which a node lies, if that has rows and columns; else 0."""
    for _ in range(_MOST_STEPS):
        if not node or dom.tag(node) == Tag.TABLE:
            return node if node and _has_wide_rows(dom, node) else 0
        node = dom.parent(node)
    return 0


def _has_wide_rows(dom: Dom, table: int) -> bool:
    """Whether two of its rows have several cells."""
    found, group = 0, dom.first_child(table)
    while group and found < 2:
        row = dom.first_child(group) if ROLES[dom.tag(group)] & Role.ROW_GROUP else 0
        while row and found < 2:
            cells, cell = 0, dom.first_child(row)
            while cell and cells < 2:
                cells += dom.tag(cell) in (Tag.TD, Tag.TH) and dom.first_child(cell) != 0
                cell = dom.following(cell)
            found += cells == 2
            row = dom.following(row)
        group = dom.following(group)
    return found == 2
