# cython: wraparound=False
"""Follow the parser through a page, and note its state at each tag outside the tables."""

from tablejob.core.buffers import Ints, new_ints, widened
from tablejob.html.elements import Tag
from tablejob.html.pruning.body_rules import BodyRules
from tablejob.html.pruning.categories import CATEGORIES, FOREIGN, Category
from tablejob.html.pruning.open_elements import OpenElements, Unmodelled
from tablejob.html.pruning.tokens import Tokens

_START, _BEFORE_HEAD, _HEAD, _HEAD_NOSCRIPT, _AFTER_HEAD, _BODY, _AFTER_BODY = range(7)
_MODES = 8
_MOST_FORMATTING = 16
_MOST_FORMS = 1 << 23  # so that a state fits an int


class Steps:
    """A step is a token with the text after it, or a whole table. The last step is the page's rest.

    Two steps with the same `depth` and `state` start with the parser in the same state, as long as
    no `floor` between them is lower. A `state` below 0 equals no other.
    """

    def __init__(self, page: bytes) -> None:
        self.tokens = Tokens(page)
        self.count = 0
        self._room: int = 64 + len(page) // 96
        self.start, self.text_start = new_ints(self._room), new_ints(self._room)
        self.depth, self.state = new_ints(self._room), new_ints(self._room)
        self.floor = new_ints(self._room)
        self.veil = new_ints(self._room)  # the depth of the innermost element that hides its text
        self.kept = new_ints(self._room)  # whether the output depends on it wherever it stands
        self.tables, self.headings, self.scripts = Ints(), Ints(), Ints()  # the steps that are such
        self.rows, self.cells = Ints(), Ints()  # for each of `tables`, the start tags in it
        self.sheets = Ints()  # the `style` elements, which are among `scripts` too
        self.first_in_body = 0
        self.is_whole = True  # else the last step is where the page could not be followed
        self._stack = OpenElements()
        self._rules = BodyRules(self.tokens, self._stack)
        self._mode: int = _START
        try:
            self._follow()
        except Unmodelled:
            self.is_whole = False
        if self.is_whole or not self.count:
            self._begin_step()
        self.keep(self.count - 1)

    def keep(self, step: int) -> None:
        self.kept[step] = True

    def _follow(self) -> None:
        tokens, stack = self.tokens, self._stack
        while True:
            has_token = tokens.advance(stack.top & FOREIGN != 0)
            if tokens.start > tokens.text_start:
                self._text()
            if not has_token:
                if tokens.start < tokens.size or stack.tables:
                    raise Unmodelled
                return
            self._token()
            if stack.top & Category.RAW_TEXT:
                if not tokens.pass_raw_text():
                    raise Unmodelled
                self._raw_text_end()

    def _text(self) -> None:
        if (self._mode < _BODY and not self._stack.depth) or self._mode == _AFTER_BODY:
            letter = self.tokens.first_letter()
            if not letter:
                raise Unmodelled
            if letter > 0:
                self._enter(_BODY)
        if self._stack.formatting.size:
            self._rules.text()

    def _token(self) -> None:
        tokens, stack, tag = self.tokens, self._stack, self.tokens.tag
        is_outside = not stack.tables
        if is_outside:
            self._begin_step()
        if tag == Tag.OTHER and self._mode == _START:
            self._rules.doctype()
            self._enter(_BEFORE_HEAD)
        elif tag >= Tag.ELEMENT and (self._mode == _BODY or self._reaches_body(tag)):
            if tokens.is_end_tag:
                self._end_tag(tag)
            else:
                self._rules.start_tag()
                self._note(tag, is_outside)
        self._end_step()

    def _end_tag(self, tag: int) -> None:
        if tag not in (Tag.BODY, Tag.HTML):
            self._rules.end_tag()
        elif self._stack.innermost(Category.SCOPE | FOREIGN) or self._rules.is_in_select():
            raise Unmodelled
        else:
            self._enter(_AFTER_BODY)

    def _raw_text_end(self) -> None:
        if not self._stack.tables:
            self._begin_step()
            self.state[self.count - 1] = -1
        self._stack.close(self._stack.depth)
        self._end_step()

    def _reaches_body(self, tag: int) -> bool:
        """Follow a tag before or after the body. True if the rules of the body apply to it."""
        is_end, mode = self.tokens.is_end_tag, self._mode
        if mode < _BODY and self._stack.depth:  # in a template
            return True
        if tag == Tag.HTML and not is_end:
            self._enter(max(mode, _BEFORE_HEAD))
            return False
        if mode == _AFTER_BODY or (not is_end and not self._is_of_head(tag, mode)):
            self._enter(_BODY)
            return True
        if is_end:
            return self._end_before_body(tag, mode)
        if mode == _HEAD_NOSCRIPT and tag in (
            Tag.NOSCRIPT,
            Tag.HEAD,
            Tag.LINK,
            Tag.META,
            Tag.STYLE,
        ):
            return tag not in (Tag.NOSCRIPT, Tag.HEAD)
        if mode == _HEAD_NOSCRIPT and tag not in (Tag.SCRIPT, Tag.TITLE, Tag.BASE):
            raise Unmodelled
        if mode != _AFTER_HEAD and (mode != _HEAD or tag == Tag.NOSCRIPT):
            self._enter(_HEAD_NOSCRIPT if tag == Tag.NOSCRIPT else _HEAD)
        return tag not in (Tag.NOSCRIPT, Tag.HEAD)

    def _is_of_head(self, tag: int, mode: int) -> bool:
        is_early_noscript = tag == Tag.NOSCRIPT and mode != _AFTER_HEAD
        return CATEGORIES[tag] & Category.OF_HEAD != 0 or tag == Tag.HEAD or is_early_noscript

    def _end_before_body(self, tag: int, mode: int) -> bool:
        if tag == Tag.BR or (mode != _HEAD_NOSCRIPT and tag in (Tag.BODY, Tag.HTML)):
            self._enter(_BODY)
            return True
        if mode == _HEAD_NOSCRIPT:
            self._enter(_HEAD if tag == Tag.NOSCRIPT else mode)
        else:
            self._enter(_AFTER_HEAD if tag == Tag.HEAD else max(mode, _BEFORE_HEAD))
        return False

    def _enter(self, mode: int) -> None:
        if mode == _BODY and self._mode < _BODY:
            self.first_in_body = max(self.count - 1, 0)
        self._mode = mode
        if self.count:
            self.keep(self.count - 1)

    def _note(self, tag: int, is_outside: bool) -> None:
        """What a start tag means for the output."""
        step, stack, declares = self.count - 1, self._stack, self.tokens.declares
        if tag == Tag.TABLE and is_outside:
            self.tables.append(step)
            self.rows.append(0)
            self.cells.append(0)
        elif tag in (Tag.TR, Tag.TD, Tag.TH) and not is_outside:
            counts = self.rows if tag == Tag.TR else self.cells
            counts.data[counts.size - 1] += 1
        elif CATEGORIES[tag] & Category.HEADING and is_outside:
            self.headings.append(step)
        elif tag == Tag.SCRIPT and is_outside and stack.top & Category.RAW_TEXT and not declares:
            self.scripts.append(step)
        if tag == Tag.STYLE and is_outside and stack.top & Category.RAW_TEXT:
            self.scripts.append(step)
            self.sheets.append(step)
        if declares or self._is_needed(tag):
            self.keep(step)

    def _is_needed(self, tag: int) -> bool:
        if tag == Tag.META:  # a character reference could spell any word
            return self.tokens.mentions(b"robots") or self.tokens.mentions(b"&#")
        if tag in (Tag.TITLE, Tag.STYLE):
            return not self._stack.top & Category.SVG
        return tag in (Tag.TABLE, Tag.BASE, Tag.HTML, Tag.BODY)

    def _begin_step(self) -> None:
        step, stack = self.count, self._stack
        if step == self._room:
            self._widen(2 * step)
        self.start[step], self.depth[step] = self.tokens.start, stack.depth
        self.text_start[step] = self.tokens.start
        self.state[step] = self._state()
        stack.mark()
        self.count += 1

    def _end_step(self) -> None:
        """So far: a table's step goes on, and text may still open elements."""
        step, stack = self.count - 1, self._stack
        self.text_start[step] = self.tokens.end
        self.floor[step], self.veil[step] = stack.floor, stack.veils[stack.depth]

    def _state(self) -> int:
        stack = self._stack
        if self._mode not in (_HEAD, _BODY) or stack.formatting.size >= _MOST_FORMATTING:
            return -1
        if self._rules.form >= _MOST_FORMS:
            return -1
        if stack.formatting.size and stack.awaits_reopening():
            return -1
        if stack.top & Category.HOLDS_HTML or stack.tags[stack.depth] == Tag.TEMPLATE:
            return -1
        return (self._rules.form * _MOST_FORMATTING + stack.formatting.size) * _MODES + self._mode

    def _widen(self, room: int) -> None:
        self._room = room
        self.start, self.text_start = widened(self.start, room), widened(self.text_start, room)
        self.depth, self.state = widened(self.depth, room), widened(self.state, room)
        self.floor, self.veil = widened(self.floor, room), widened(self.veil, room)
        self.kept = widened(self.kept, room)
