"""What the icons and boxes say that stand in a cell in place of a text."""

from tablejob.core.style import Style
from tablejob.html.attributes import Attributes
from tablejob.html.elements import Attribute, Tag
from tablejob.html.page import Page, PageTable
from tablejob.text.icon_names import yes_or_no

_MOST_NODES = 12
_LONGEST_LABEL = 80


def label_icons(table: PageTable) -> None:
    """Fill `Cells.labels` for the table's cells that have no text of their own."""
    markup, rows = table.markup, table.rows()
    for number in range(rows.size):
        for cell in range(markup.first_cell[rows.at(number)], markup.end_cell[rows.at(number)]):
            is_drawn = markup.cells.style[cell] & (Style.IMAGE | Style.CONTROL) != 0
            if is_drawn and not markup.written[cell] and markup.node[cell]:
                label = _label_in(table.page, markup.node[cell])
                if label or markup.cells.length[cell]:
                    markup.cells.labels[cell] = label


def _label_in(page: Page, cell: int) -> str:
    """Of the first element that has one, along the cell's first children."""
    dom, node = page.dom, page.dom.first_child(cell)
    for _ in range(_MOST_NODES):
        if not node:
            break
        tag, inner = dom.tag(node), 0
        if tag == Tag.TITLE and dom.first_child(node):  # of a picture
            return page.content.visible_text(dom.first_child(node))[:_LONGEST_LABEL]
        if tag >= Tag.ELEMENT and not page.attributes(node).hide_element():
            if label := _label_of(tag, page.attributes(node)):
                return label
            inner = dom.first_child(node)
        node = inner or dom.following(node)
    return ""


def _label_of(tag: int, attributes: Attributes) -> str:
    if tag == Tag.INPUT:
        return _state_of_box(attributes)
    if tag in (Tag.A, Tag.BUTTON):  # their labels say what a click does
        return ""
    label = attributes.text(Attribute.ARIA_LABEL) or attributes.text(Attribute.TITLE) or ""
    if label := " ".join(label[:_LONGEST_LABEL].split()):
        return yes_or_no(label) or label
    file = (attributes.text(Attribute.SRC) or attributes.text(Attribute.HREF) or "").partition("?")[
        0
    ]
    for name in [file.rpartition("/")[2], *(attributes.text(Attribute.CLASS) or "").split()]:
        if answer := yes_or_no(name):
            return answer
    return ""


def _state_of_box(attributes: Attributes) -> str:
    """An empty box that can be clicked is a question, and no answer."""
    kind = attributes.find(Attribute.TYPE)
    if kind < 0 or not (
        attributes.value_is(kind, b"checkbox") or attributes.value_is(kind, b"radio")
    ):
        return ""
    if attributes.find(Attribute.CHECKED) >= 0:
        return "yes"
    return "no" if attributes.find(Attribute.DISABLED) >= 0 else ""
