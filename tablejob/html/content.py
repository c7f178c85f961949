"""The one walk through a cell: its text, elements, links and looks go into the page's arrays.

Nothing here recurses: pages nest deeper than any stack.
"""

from tablejob.core.buffers import Buffer, Ints, folded, hashed
from tablejob.core.style import Style
from tablejob.html.attributes import Attributes
from tablejob.html.cuts import CUT, CutMet, is_cut
from tablejob.html.elements import ROLES, Attribute, Role, Tag
from tablejob.html.markup import Markup
from tablejob.html.nodes import Dom
from tablejob.html.spacing import LineWriter
from tablejob.html.styles import TAG_STYLES, Styling

# What holds for the content of an element. All but the last are inherited.
_HIDDEN, _IN_LINK, _IN_BOLD, _IN_TABLE, _ENDS_LINE = 1, 2, 4, 8, 16
_SKIPPED = -1
_SPACE = 32
_CLICKED_TYPES = [b"checkbox", b"radio", b"submit", b"button", b"image"]


class ContentReader:
    """`table_indexes` has the number of each table of the page, by its node."""

    def __init__(
        self, dom: Dom, markup: Markup, table_indexes: dict[int, int], is_pruned: bool
    ) -> None:
        self._dom = dom
        self._markup = markup
        self._table_indexes = table_indexes
        self._is_pruned = is_pruned
        self.attributes = Attributes(dom)
        self.styling = Styling()
        self._writer = LineWriter(markup.cells.text)
        self._raw, self._alts = Buffer(), Buffer()
        self._states = Ints()
        self._linked = self._bold = self._scripts = self._tables = self._first_table = 0
        self._hidden_inputs = self._clicked_inputs = self._signature = 0
        self._last_look = 0  # the kind of the last attribute that styles something inside

    def read_cell(self, node: int) -> int:
        """Add an element as a cell, whose style goes on from what `styling` holds."""
        markup = self._markup
        first_tag, first_href = markup.tags.size, markup.hrefs.size
        self._walk(node)
        written = self._writer.characters
        if not written:
            self._writer.write(self._alts, 0, self._alts.size)
        style = self.styling.style | self._style_of_text(written)
        cell = markup.add_cell(
            self._writer.start, self._writer.characters, style, folded(self.styling.look)
        )
        markup.node[cell], markup.written[cell] = node, written
        markup.first_tag[cell], markup.end_tag[cell] = first_tag, markup.tags.size
        markup.first_href[cell], markup.end_href[cell] = first_href, markup.hrefs.size
        markup.linked[cell], markup.bold[cell] = self._linked, self._bold
        markup.scripts[cell] = self._scripts
        markup.hidden_inputs[cell] = self._hidden_inputs
        markup.clicked_inputs[cell] = self._clicked_inputs
        markup.tables[cell], markup.first_table[cell] = self._tables, self._first_table
        markup.signature[cell] = folded(
            markup.tags.hash(first_tag, markup.tags.size, self._signature)
        )
        return cell

    def pass_over(self, node: int) -> None:
        """Add only the elements of something in a row that is no visible cell."""
        self.visible_text(node)

    def visible_text(self, node: int) -> str:
        text, hrefs = self._markup.cells.text, self._markup.hrefs.size
        self._walk(node)
        found = text.decoded(self._writer.start, text.size).replace("\n", " ")
        text.cut(self._writer.start)
        self._markup.hrefs.cut(hrefs)
        return found

    def _walk(self, top: int) -> None:
        dom, states = self._dom, self._states
        self._begin()
        node, state = top, 0
        while True:
            tag, child = dom.tag(node), 0
            if tag == Tag.TEXT and not state & _HIDDEN:
                self._add_text(node, state)
            elif tag >= Tag.ELEMENT:
                inner = self._enter(node, tag, state & ~_ENDS_LINE)
                child = 0 if inner == _SKIPPED else dom.first_child(node)
            elif tag == Tag.COMMENT and self._is_pruned and is_cut(dom, node, CUT, self._raw):
                raise CutMet
            if child:
                states.append(state)
                node, state = child, inner
                continue
            while states.size and not dom.following(node):
                if state & _ENDS_LINE:
                    self._writer.break_line()
                node, state = dom.parent(node), states.pop()
            if not states.size:
                return
            node = dom.following(node)

    def _begin(self) -> None:
        self._writer.begin()
        self._alts.cut(0)
        self._states.cut(0)
        self._linked = self._bold = self._scripts = self._tables = self._first_table = 0
        self._hidden_inputs = self._clicked_inputs = self._signature = self._last_look = 0

    def _add_text(self, node: int, state: int) -> None:
        self._raw.cut(0)
        self._dom.write_text(node, self._raw)
        letters = self._writer.write(self._raw, 0, self._raw.size)
        self._linked += letters if state & _IN_LINK else 0
        self._bold += letters if state & _IN_BOLD else 0

    def _enter(self, node: int, tag: int, state: int) -> int:
        """Note an element, and give the state of its content."""
        markup, role, depth = self._markup, ROLES[tag], self._states.size + 1
        self._scripts += tag == Tag.SCRIPT
        if role & Role.UNSEEN:
            return _SKIPPED
        if tag != Tag.HR:
            is_listed = tag != Tag.ELEMENT
            markup.tags.append(tag if is_listed else markup.number_for(self._dom.tag_name(node)))
            markup.depths.append(depth)
        self.styling.add_style(TAG_STYLES[tag])
        if not state & _HIDDEN:
            self.attributes.read(node)
            state = (
                state | _HIDDEN if self.attributes.hide_element() else self._show(node, tag, state)
            )
        return _SKIPPED if role & Role.OPAQUE else state

    def _show(self, node: int, tag: int, state: int) -> int:
        attributes, role = self.attributes, ROLES[tag]
        if attributes.kinds.size and self._states.size:
            self._add_looks(tag)
        elif attributes.kinds.size:
            self.styling.add_all(attributes)
            self._signature = signature_of(attributes)
        if tag == Tag.A and (href := attributes.find(Attribute.HREF)) >= 0:
            self._markup.hrefs.copy(attributes.data, attributes.start(href), attributes.end(href))
            state |= _IN_LINK
        elif tag == Tag.IMG and (alt := attributes.find(Attribute.ALT)) >= 0:
            self._alts.copy(attributes.data, attributes.start(alt), attributes.end(alt))
            self._alts.append(_SPACE)
        elif tag == Tag.TABLE and not state & _IN_TABLE:
            if not self._tables:
                self._first_table = self._table_indexes[node]
            self._tables += 1
            state |= _IN_TABLE
        if role & Role.BLOCK:
            self._writer.break_line()
            state |= _ENDS_LINE
        return state | _IN_BOLD if role & Role.BOLD else state

    def _add_looks(self, tag: int) -> None:
        """Of all that is inside a cell, only the first such attribute shapes its look."""
        attributes = self.attributes
        for number in range(attributes.kinds.size):
            kind = attributes.kinds.at(number)
            if 0 < kind <= Attribute.STYLE:
                self.styling.add(attributes, number, not self._last_look)
                self._signature = hashed(self._signature, attributes.key(number))
                self._last_look = kind
            if kind == Attribute.TYPE:
                self._add_input_type(number)

    def _add_input_type(self, number: int) -> None:
        attributes = self.attributes
        if attributes.value_is(number, b"hidden"):
            self._hidden_inputs += 1
        elif attributes.value_is(number, b"password"):
            self.styling.add_style(Style.PASSWORD)
        else:
            for name in _CLICKED_TYPES:
                self._clicked_inputs += attributes.value_is(number, name)

    def _style_of_text(self, written: int) -> int:
        if self._linked or self._bold:
            letters = written - self._writer.gaps
            is_link, is_bold = 2 * self._linked > letters, 2 * self._bold > letters
            return (Style.LINK if is_link else 0) | (Style.BOLD if is_bold else 0)
        # An empty element with a class is there for the style sheet to draw, such as a tick.
        last = self._markup.tags.at(self._markup.tags.size - 1)
        is_icon = self._last_look == Attribute.CLASS and last in (Tag.I, Tag.SPAN, Tag.DIV)
        return Style.IMAGE if is_icon and not written else 0


def signature_of(attributes: Attributes) -> int:
    """Equal for equal attributes, in any order."""
    signature = 0
    for number in range(attributes.kinds.size):
        signature ^= attributes.key(number)
    return signature
