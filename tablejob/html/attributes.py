# cython: wraparound=False
"""The attributes of one element at a time, as bytes."""

from tablejob.core.buffers import Buffer, Ints, Word, folded
from tablejob.html.elements import ATTRIBUTES, Attribute
from tablejob.html.nodes import Dom

_SEMICOLON, _COLON, _HYPHEN, _PLUS, _ZERO, _NINE, _A, _Z = b";:-+09az"
_MOST_DIGITS = 6


class Attributes:
    """Attribute n has its name in `data` before its value, which lies from `start` to `end`."""

    def __init__(self, dom: Dom) -> None:
        self._dom = dom
        self._node = 0
        self._ends = Ints(32)
        self.data = Buffer(512)
        self.kinds = Ints(16)  # their numbers in elements.py

    def read(self, node: int) -> None:
        if node != self._node:
            self._node = node
            self._read(node)

    def _read(self, node: int) -> None:
        self.data.cut(0)
        self._ends.cut(0)
        self.kinds.cut(0)
        self._dom.write_attributes(node, self.data, self._ends)
        for number in range(self._ends.size // 2):
            name = self.data.hash(self.name_start(number), self.start(number))
            self.kinds.append(ATTRIBUTES.find(name))

    def name_start(self, number: int) -> int:
        return self.end(number - 1) if number else 0

    def start(self, number: int) -> int:
        return self._ends.at(2 * number)

    def end(self, number: int) -> int:
        return self._ends.at(2 * number + 1)

    def find(self, kind: int) -> int:
        """-1 if the element does not have it."""
        for number in range(self.kinds.size):
            if self.kinds.data[number] == kind:
                return number
        return -1

    def text(self, kind: int) -> str | None:
        number = self.find(kind)
        return None if number < 0 else self.data.decoded(self.start(number), self.end(number))

    def key(self, number: int) -> int:
        """A hash of the name and the value; 0 for an attribute that is not there."""
        return (
            0 if number < 0 else folded(self.data.hash(self.name_start(number), self.end(number)))
        )

    def value_is(self, number: int, word: Word) -> bool:
        """In any case, and with any white space around it."""
        start = skip_spaces(self.data, self.start(number), self.end(number))
        end = start + len(word)
        if not has_word(self.data, start, self.end(number), word):
            return False
        return skip_spaces(self.data, end, self.end(number)) == self.end(number)

    def leading_number(self, kind: int) -> int:
        """As a span is read: 1 where there are no digits."""
        number = self.find(kind)
        if number < 0:
            return 1
        end = self.end(number)
        at = skip_spaces(self.data, self.start(number), end)
        at += at < end and self.data.at(at) == _PLUS
        first, value, digits = at, 0, 0
        while at < end and _ZERO <= self.data.at(at) <= _NINE and digits < _MOST_DIGITS:
            value = 10 * value + self.data.at(at) - _ZERO
            digits += value > 0
            at += 1
        return value if at > first else 1

    def hide_element(self) -> bool:
        if not self.kinds.size:
            return False
        return self.find(Attribute.HIDDEN) >= 0 or self.style_sets(b"display", b"none")

    def style_sets(self, name: Word, word: Word) -> bool:
        """Whether the last declaration of a property in `style` gives it this word."""
        number = self.find(Attribute.STYLE)
        return number >= 0 and declares(self.data, self.start(number), self.end(number), name, word)

    def to_dict(self) -> dict[str, str]:
        return {
            self.data.decoded(self.name_start(number), self.start(number)): self.data.decoded(
                self.start(number), self.end(number)
            )
            for number in range(self.kinds.size)
        }


def declares(css: Buffer, start: int, end: int, name: Word, word: Word) -> bool:
    """Whether the last declaration of a property, among those given, gives it this word."""
    found, at = False, start
    while at < end:
        at = skip_spaces(css, at, end)
        if has_word(css, at, end, name):
            at = skip_spaces(css, at + len(name), end)
            if at < end and css.data[at] == _COLON:
                at = skip_spaces(css, at + 1, end)
                found = has_word(css, at, end, word) and not _goes_on(css, at + len(word), end)
        while at < end and css.data[at] != _SEMICOLON:
            at += 1
        at += 1
    return found


def has_word(text: Buffer, start: int, end: int, word: Word) -> bool:
    """Whether the text starts with a word that is given in lower case."""
    at, length = 0, len(word)
    if end - start < length:
        return False
    while at < length and lowered(text.data[start + at]) == word[at]:
        at += 1
    return at == length


def skip_spaces(text: Buffer, at: int, end: int) -> int:
    while at < end and is_space(text.data[at]):
        at += 1
    return at


def is_space(byte: int) -> bool:
    return byte == 32 or 9 <= byte <= 13


def lowered(byte: int) -> int:
    return byte + 32 if 65 <= byte <= 90 else byte


def _goes_on(text: Buffer, at: int, end: int) -> bool:
    return at < end and (_A <= lowered(text.at(at)) <= _Z or text.at(at) == _HYPHEN)
