"""Read the rows of a `table` element."""

from tablejob.core.buffers import Ints
from tablejob.core.style import Style
from tablejob.html.attributes import Attributes
from tablejob.html.content import ContentReader, signature_of
from tablejob.html.elements import ROLES, Attribute, Role, Tag
from tablejob.html.markup import Markup
from tablejob.html.nodes import Dom

_LONGEST_REFERENCE = 2000


class RowReader:
    def __init__(self, dom: Dom, markup: Markup, content: ContentReader) -> None:
        self._dom = dom
        self._markup = markup
        self._content = content
        self._attributes = Attributes(dom)

    def rows_of(self, table: int) -> Ints:
        """The visible rows. A browser shows the first head at the top, and the first foot last."""
        first, group = self._markup.row_count, 0
        head = foot = -1
        section = self._visible(self._dom.first_child(table))
        while section:
            tag, before = self._dom.tag(section), self._markup.row_count
            if ROLES[tag] & Role.ROW_GROUP:
                self._read_group(section, tag, group)
            if self._markup.row_count > before:
                head = group if head < 0 and tag == Tag.THEAD else head
                foot = group if foot < 0 and tag == Tag.TFOOT else foot
            section, group = self._visible(self._dom.following(section)), group + 1
        rows = Ints(self._markup.row_count - first)
        for rank in range(3):
            for row in range(first, self._markup.row_count):
                group = self._markup.group[row]
                if rank == (0 if group == head else 2 if group == foot else 1):
                    rows.append(row)
        return rows

    def caption_of(self, table: int) -> str:
        caption = self.caption_in(table)
        return self._content.visible_text(caption) if caption else ""

    def caption_in(self, table: int) -> int:
        """The first that shows any text; 0 if none does."""
        child = self._dom.first_child(table)
        while child and not (
            self._dom.tag(child) == Tag.CAPTION and self._content.visible_text(child)
        ):
            child = self._dom.following(child)
        return child

    def _visible(self, node: int) -> int:
        """This node or the first after it that is a visible element, with its attributes read."""
        while node:
            if self._dom.tag(node) >= Tag.ELEMENT:
                self._attributes.read(node)
                if not self._attributes.hide_element():
                    break
            node = self._dom.following(node)
        return node

    def _read_group(self, section: int, tag: int, group: int) -> None:
        node = self._visible(self._dom.first_child(section))
        while node:
            if self._dom.tag(node) == Tag.TR:
                self._read_row(node, tag, group)
            node = self._visible(self._dom.following(node))

    def _read_row(self, node: int, section: int, group: int) -> None:
        markup, styling = self._markup, self._content.styling
        styling.begin(Style.IN_HEAD if section == Tag.THEAD else 0, 0)
        styling.add_style(Style.IN_FOOT if section == Tag.TFOOT else 0)
        styling.add_all(self._attributes)
        style, look, signature = styling.style, styling.look, signature_of(self._attributes)
        first_cell, first_tag = markup.cells.count, markup.tags.size
        markup.tags.append(Tag.TR)
        markup.depths.append(0)
        child = self._dom.first_child(node)
        while child:
            tag = self._dom.tag(child)
            if tag >= Tag.ELEMENT:
                styling.begin(style, look)
                self._read_child(child, tag)
            child = self._dom.following(child)
        row = markup.add_row(node, first_cell, section, group)
        markup.row_first_tag[row], markup.row_end_tag[row] = first_tag, markup.tags.size
        markup.row_signature[row] = signature

    def _read_child(self, node: int, tag: int) -> None:
        markup, attributes = self._markup, self._content.attributes
        attributes.read(node)
        if tag not in (Tag.TD, Tag.TH) or attributes.hide_element():
            self._content.pass_over(node)
            return
        colspan = attributes.leading_number(Attribute.COLSPAN)
        rowspan, style = attributes.leading_number(Attribute.ROWSPAN), 0
        for number in range(attributes.kinds.size):
            kind = attributes.kinds.at(number)
            if kind == Attribute.ROWSPAN:
                style |= Style.HAS_ROWSPAN
            elif kind == Attribute.SCOPE:
                style |= _scope(attributes, number)
            elif kind in (Attribute.ID, Attribute.HEADERS):
                references = markup.cells.ids if kind == Attribute.ID else markup.cells.headers
                references[markup.cells.count] = (attributes.text(kind) or "")[:_LONGEST_REFERENCE]
        cell = self._content.read_cell(node)  # which goes on to the attributes inside it
        markup.colspan[cell], markup.rowspan[cell] = colspan, rowspan
        markup.cells.style[cell] |= style


def _scope(attributes: Attributes, number: int) -> int:
    if attributes.value_is(number, b"col") or attributes.value_is(number, b"colgroup"):
        return Style.HEADS_COLUMN
    if attributes.value_is(number, b"row") or attributes.value_is(number, b"rowgroup"):
        return Style.HEADS_ROW
    return 0
