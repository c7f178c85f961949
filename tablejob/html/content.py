# cython: wraparound=False
"""The one walk through a cell: its text, elements, links and looks go into the page's arrays.

Nothing here recurses: pages nest deeper than any stack.
"""

from tablejob.core.buffers import Buffer, Ints, folded, hashed
from tablejob.core.style import Stretch, Style
from tablejob.html.attributes import Attributes
from tablejob.html.class_rules import ClassRules
from tablejob.html.cut_marks import CUT, CutMet, is_cut
from tablejob.html.elements import ROLES, Attribute, Meaning, Role, Tag
from tablejob.html.markup import Markup
from tablejob.html.nodes import Dom
from tablejob.html.showing import (
    default_option,
    is_unshown,
    place_in_formula,
    shown_value,
    stretch_of,
)
from tablejob.html.spacing import LineWriter
from tablejob.html.stretches import StretchWriter
from tablejob.html.styles import TAG_STYLES, Styling
from tablejob.text.cleaning import clean_line

# What holds for the content of an element. These are inherited,
_HIDDEN, _IN_LINK, _IN_BOLD, _IN_TABLE, _IN_FORMULA = 1, 2, 4, 8, 16
_INHERITED = 31
# and these are not: the second is the lowest bit of the element's `Stretch`.
_ENDS_LINE, _STRETCH = 32, 64
_SKIPPED = -1
_SPACE = 32
_CLICKED_TYPES = [b"checkbox", b"radio", b"submit", b"button", b"image"]


class ContentReader:
    """`table_indexes` has the number of each table of the page, by its node."""

    def __init__(
        self,
        dom: Dom,
        markup: Markup,
        table_indexes: dict[int, int],
        classes: ClassRules,
        is_pruned: bool,
    ) -> None:
        self._dom = dom
        self._markup = markup
        self._table_indexes = table_indexes
        self._is_pruned = is_pruned
        self.attributes = Attributes(dom)
        self.styling = Styling()
        self._writer = LineWriter(markup.cells.text)
        self._stretches = StretchWriter(markup.cells, self._writer)
        self._classes = classes
        self._raw, self._alts = Buffer(), Buffer()
        self._letters = self._unwritten = 0  # of text, and of what a browser shows for elements
        self._default_option = self._links_before = 0
        self._states = Ints()
        self._linked = self._bold = self._scripts = self._tables = self._first_table = 0
        self._hidden_inputs = self._clicked_inputs = self._signature = 0
        self._last_look = 0  # the kind of the last attribute that styles something inside

    def read_cell(self, node: int) -> int:
        """Add an element as a cell, whose style goes on from what `styling` holds."""
        markup = self._markup
        first_tag, first_href = markup.tags.size, markup.hrefs.size
        self._walk(node)
        written = self._writer.characters - self._unwritten if self._letters else 0
        if not self._writer.characters:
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
        self._stretches.forget()
        self._markup.hrefs.cut(hrefs)
        return found

    def clean_text(self, node: int) -> str:
        """On one line, and without footnote marks, buttons and the like."""
        cells = self._markup.cells
        self._walk(node)
        cell = cells.add(self._writer.start, self._writer.characters, 0, 0)
        is_marked = cells.stretches_end[cell] > cells.stretches_start(cell)
        text = cells.text_of(cell)
        return clean_line(cells, cell) if is_marked or not text.isprintable() else text

    def _walk(self, top: int) -> None:
        dom, states = self._dom, self._states
        self._begin()
        node, state = top, 0
        while True:
            tag, child = dom.tag(node), 0
            if tag == Tag.TEXT and not state & _HIDDEN:
                self._add_text(node, state)
            elif tag >= Tag.ELEMENT:
                inner = self._enter(node, tag, state & _INHERITED)
                child = 0 if inner == _SKIPPED else dom.first_child(node)
                if child and inner >= _STRETCH:
                    self._open_stretch(inner // _STRETCH)
            elif tag == Tag.COMMENT and self._is_pruned and is_cut(dom, node, CUT, self._raw):
                raise CutMet
            if child:
                states.append(state)
                node, state = child, inner
                continue
            while states.size and not dom.following(node):
                if state >= _STRETCH:
                    holds_link = self._markup.hrefs.size > self._links_before
                    self._stretches.close(state // _STRETCH, holds_link)
                if state & _ENDS_LINE:
                    self._writer.break_line()
                node, state = dom.parent(node), states.pop()
            if not states.size:
                break
            node = dom.following(node)

    def _begin(self) -> None:
        self._writer.begin()
        self._stretches.begin()
        self._letters = self._unwritten = 0
        self._alts.cut(0)
        self._states.cut(0)
        self._linked = self._bold = self._scripts = self._tables = self._first_table = 0
        self._hidden_inputs = self._clicked_inputs = self._signature = self._last_look = 0

    def _add_text(self, node: int, state: int) -> None:
        self._raw.cut(0)
        self._dom.write_text(node, self._raw)
        self._stretches.before_text(self._raw)
        letters = self._writer.write(self._raw, 0, self._raw.size)
        self._letters += letters
        self._linked += letters if state & _IN_LINK else 0
        self._bold += letters if state & _IN_BOLD else 0

    def _open_stretch(self, kind: int) -> None:
        self._stretches.open(kind)
        if kind == Stretch.RAISED:
            self._links_before = self._markup.hrefs.size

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
            state = self._visible(node, tag, state)
        return _SKIPPED if role & Role.OPAQUE else state

    def _visible(self, node: int, tag: int, state: int) -> int:
        """The same, for an element that nothing around it hides."""
        attributes, is_inner = self.attributes, self._states.size > 0
        if attributes.hide_element():
            return state | _HIDDEN
        meaning = self._classes.meaning(attributes) if attributes.kinds.size else 0
        if (is_inner and meaning & Meaning.HIDDEN) or (
            tag == Tag.OPTION and not self._is_chosen(node)
        ):
            return state | _HIDDEN
        kind = stretch_of(tag, attributes, meaning)
        if is_unshown(tag, attributes):
            return self._show(node, tag, state) | _HIDDEN
        if state & _IN_FORMULA and (place := place_in_formula(self._dom, node)):
            kind = self._add_fraction_bar() if place == Tag.MFRAC else Stretch.RAISED
        if not kind and is_inner and not self._writer.characters:
            kind = Stretch.LEADING
        state = self._show(node, tag, state)
        return state | kind * _STRETCH | (_IN_FORMULA if tag == Tag.MATH else 0)

    def _is_chosen(self, option: int) -> bool:
        return option == self._default_option or self.attributes.find(Attribute.SELECTED) >= 0

    def _add_fraction_bar(self) -> int:
        self._raw.cut(0)
        self._raw.write(b"/")
        self._writer.write(self._raw, 0, 1)
        return 0

    def _add_value(self, number: int) -> None:
        before, attributes = self._writer.characters, self.attributes
        self._writer.leave_space()
        self._writer.write(attributes.data, attributes.start(number), attributes.end(number))
        self._writer.leave_space()
        self._unwritten += self._writer.characters - before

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
        elif tag == Tag.INPUT and (value := shown_value(attributes)) >= 0:
            self._add_value(value)
        elif tag == Tag.SELECT:
            self._default_option = default_option(self._dom, node, attributes)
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
            letters = self._letters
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
