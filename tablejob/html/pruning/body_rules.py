# cython: wraparound=False
"""What each tag in a page's body does to the open elements, after the HTML standard."""

from tablejob.html.elements import ROLES, Role, Tag
from tablejob.html.pruning.categories import CATEGORIES, FOREIGN, Category
from tablejob.html.pruning.open_elements import OpenElements, Unmodelled
from tablejob.html.pruning.table_rules import end_part, is_between_cells, start_part
from tablejob.html.pruning.tokens import Tokens

_QUIRKS, _NO_QUIRKS, _UNSURE = range(3)
_NOT_REOPENING = Category.BLOCK | Category.OF_HEAD | Category.UNFORMATTED


class BodyRules:
    """Each method follows the current token, or raises `Unmodelled`."""

    def __init__(self, tokens: Tokens, stack: OpenElements) -> None:
        self._tokens = tokens
        self._stack = stack
        self._mode: int = _QUIRKS
        self._select = 0  # the place of the one that is open
        self.form = 0  # the number of the element that the form element pointer names

    def doctype(self) -> None:
        """Only in quirks mode does a table stand inside a paragraph."""
        tokens = self._tokens
        is_short = tokens.end - tokens.start == 15 and tokens.mentions(b"<!doctype html")
        is_xhtml = tokens.mentions(b'<!doctype html public "-//w3c//dtd xhtml 1.')
        self._mode = _NO_QUIRKS if is_short or (is_xhtml and tokens.mentions(b'.dtd"')) else _UNSURE

    def is_in_select(self) -> bool:
        return self._select > 0

    def text(self) -> None:
        stack = self._stack
        if not stack.awaits_reopening() or stack.top & FOREIGN:
            return
        letter = self._tokens.first_letter()
        if not letter:
            raise Unmodelled
        if letter > 0 or not (stack.top & Category.TABLE_PART and is_between_cells(stack)):
            stack.reopen_formatting()

    def start_tag(self) -> None:
        stack, tag = self._stack, self._tokens.tag
        bits = CATEGORIES[tag]
        if bits & Category.UNMODELLED:
            raise Unmodelled
        if self._select:
            self._start_in_select(tag)
        elif stack.top & FOREIGN and self._start_in_foreign(tag, bits):
            pass
        elif tag == Tag.TABLE:
            self._start_table()
        elif bits & Category.TABLE_PART:
            start_part(stack, tag)
        elif not bits & Category.OWN_RULE or self._prepare(tag):
            self._start_element(tag, bits)

    def end_tag(self) -> None:
        stack, tag = self._stack, self._tokens.tag
        bits = CATEGORIES[tag]
        if self._select:
            self._end_in_select(tag)
        elif stack.top & FOREIGN and self._end_in_foreign(tag):
            pass
        elif bits & Category.TABLE_PART:
            end_part(stack, tag)
        elif bits & Category.FORMATTING and stack.is_listed(tag):
            stack.end_formatting(tag)
        elif tag == Tag.FORM:
            self._end_form()
        elif bits & Category.HEADING:
            place = stack.innermost(Category.HEADING | Category.SCOPE)
            stack.close(place if stack.bits[place] & Category.HEADING else 0)
        elif bits & (Category.BLOCK | Category.BUTTON):
            also = Category.BUTTON if tag == Tag.P else Category.LIST if tag == Tag.LI else 0
            stack.close(stack.find(tag, Category.SCOPE | also))
        elif bits & Category.MARKER:
            is_template = tag == Tag.TEMPLATE
            stack.close_with_marker(
                self._template() if is_template else stack.find(tag, Category.SCOPE)
            )
        elif tag == Tag.BR:
            self._check_no_reopening()
        else:
            self._end_other(tag)

    def _start_element(self, tag: int, bits: int) -> None:
        stack = self._stack
        if bits & Category.BLOCK:
            self._close_paragraph()
        if bits & Category.HEADING and stack.top & Category.HEADING:
            stack.close(stack.depth)
        if not bits & _NOT_REOPENING and stack.formatting.size:
            stack.reopen_formatting()
        if tag in (Tag.SVG, Tag.MATH):
            self._push_foreign(tag, Category.SVG if tag == Tag.SVG else Category.MATH)
        elif not bits & Category.VOID:
            self._push(tag, bits)
            self._select = stack.depth if tag == Tag.SELECT else 0
            self.form = stack.numbers[stack.depth] if tag == Tag.FORM else self.form

    def _prepare(self, tag: int) -> bool:
        """The rules that only a few start tags have. False if no element is opened."""
        stack = self._stack
        if tag == Tag.A:
            if stack.is_listed(tag) and not stack.end_formatting(tag):
                raise Unmodelled
        elif tag in (Tag.LI, Tag.DD, Tag.DT):
            self._close_item(tag)
        elif tag == Tag.BUTTON:
            stack.close(stack.find(tag, Category.SCOPE))
        elif tag == Tag.FORM:
            return self._prepare_form()
        elif tag in (Tag.PRE, Tag.LISTING) or (tag == Tag.INPUT and is_between_cells(stack)):
            if tag != Tag.INPUT:
                self._close_paragraph()
            self._check_no_reopening()
        elif tag == Tag.NOBR:
            if stack.is_listed(tag) or stack.find(tag, Category.SCOPE):
                raise Unmodelled
        elif CATEGORIES[tag] & Category.IMPLIED_END and stack.top & Category.IMPLIED_END:
            raise Unmodelled
        return tag not in (Tag.HTML, Tag.HEAD, Tag.BODY, Tag.FRAME)

    def _prepare_form(self) -> bool:
        if self._template():
            raise Unmodelled
        if not self.form and is_between_cells(self._stack):
            self._push(Tag.FORM, 0)  # only to give the pointer a number
            self.form = self._stack.numbers[self._stack.depth]
            self._stack.close(self._stack.depth)
        return not self.form

    def _end_form(self) -> None:
        stack = self._stack
        if self._template():
            raise Unmodelled
        place, self.form = stack.place_of(self.form), 0
        if place > stack.innermost(Category.SCOPE):
            while stack.top & Category.IMPLIED_END:
                stack.close(stack.depth)
            stack.remove(place, -1)

    def _start_table(self) -> None:
        stack = self._stack
        if is_between_cells(stack):
            stack.close(stack.innermost(Category.TABLE_SCOPE))
        if self._mode != _QUIRKS and stack.find(Tag.P, Category.SCOPE | Category.BUTTON):
            if self._mode == _UNSURE:
                raise Unmodelled
            self._close_paragraph()
        self._push(Tag.TABLE, CATEGORIES[Tag.TABLE])

    def _close_item(self, tag: int) -> None:
        stack, place = self._stack, self._stack.depth
        while not stack.bits[place] & Category.SPECIAL or stack.tags[place] in (
            Tag.ADDRESS,
            Tag.DIV,
            Tag.P,
        ):
            place -= 1
        found = stack.tags[place]
        if found == tag or (tag != Tag.LI and found in (Tag.DD, Tag.DT)):
            stack.close(place)

    def _close_paragraph(self) -> None:
        if self._stack.paragraphs:
            self._stack.close(self._stack.find(Tag.P, Category.SCOPE | Category.BUTTON))

    def _end_other(self, tag: int) -> None:
        stack, place = self._stack, self._stack.depth
        while not self._is_named(place, tag):
            if stack.bits[place] & Category.SPECIAL:
                return
            place -= 1
        stack.close(place)

    def _is_named(self, place: int, tag: int) -> bool:
        stack = self._stack
        if stack.tags[place] != tag or stack.bits[place] & FOREIGN:
            return False
        return tag != Tag.ELEMENT or stack.names[place] == self._tokens.name

    def _start_in_select(self, tag: int) -> None:
        """Parsers differ on all that a `select` may hold, but for its options."""
        stack = self._stack
        if tag not in (Tag.OPTION, Tag.OPTGROUP):
            raise Unmodelled
        stack.close(
            self._select + 1 if tag == Tag.OPTGROUP else stack.find(Tag.OPTION, Category.SPECIAL)
        )
        self._push(tag, CATEGORIES[tag])

    def _end_in_select(self, tag: int) -> None:
        if tag not in (Tag.OPTION, Tag.OPTGROUP, Tag.SELECT):
            raise Unmodelled
        self._stack.close(self._stack.find(tag, Category.SPECIAL))
        self._select = 0 if tag == Tag.SELECT else self._select

    def _start_in_foreign(self, tag: int, bits: int) -> bool:
        """False if the tag ends the picture or formula, and is HTML's."""
        stack = self._stack
        if stack.top & Category.HOLDS_HTML or tag == Tag.FONT:
            raise Unmodelled
        if not bits & Category.LEAVES_FOREIGN:
            self._push_foreign(tag, stack.bits[stack.depth] & FOREIGN)
            return True
        while stack.top & FOREIGN:
            stack.close(stack.depth)
        return False

    def _end_in_foreign(self, tag: int) -> bool:
        stack, place = self._stack, self._stack.depth
        while stack.bits[place] & FOREIGN:
            if stack.names[place] == self._tokens.name:
                stack.close(place)
                return True
            place -= 1
        if stack.top & Category.HOLDS_HTML or tag in (Tag.P, Tag.BR, Tag.FORM):
            raise Unmodelled
        return False

    def _push_foreign(self, tag: int, namespace: int) -> None:
        holders = Category.SVG_HOLDS_HTML if namespace == Category.SVG else Category.MATH_HOLDS_HTML
        if not self._tokens.closes_itself:
            bits = namespace | (Category.HOLDS_HTML if CATEGORIES[tag] & holders else 0)
            self._stack.push(Tag.ELEMENT, self._tokens.name, bits | self._hiding(tag))

    def _push(self, tag: int, bits: int) -> None:
        self._stack.push(tag, self._tokens.name, bits | self._hiding(tag))

    def _hiding(self, tag: int) -> int:
        is_hidden = self._tokens.is_hidden or ROLES[tag] & (Role.UNSEEN | Role.OPAQUE)
        return Category.HIDDEN if is_hidden else 0

    def _template(self) -> int:
        place = self._stack.depth
        while place and self._stack.tags[place] != Tag.TEMPLATE:
            place -= 1
        return place

    def _check_no_reopening(self) -> None:
        if self._stack.awaits_reopening():
            raise Unmodelled
