# cython: wraparound=False
"""The first characters of a text in plain form, and a cursor that the small grammars move."""

from tablejob.core.buffers import Buffer, Word, hashed, new_ints
from tablejob.text.characters import bits_of, code_at, length_at, plain_code
from tablejob.text.traits import Character

_LONGEST = 120
_LOOK_AHEAD = 4
_ZERO, _SPACE = b"0 "


class Scanner:
    """Behind the last character, `codes` and `bits` have zeros."""

    def __init__(self) -> None:
        self.codes = new_ints(_LONGEST + _LOOK_AHEAD)
        self.bits = new_ints(_LONGEST + _LOOK_AHEAD)
        self.offsets = new_ints(_LONGEST + 1)  # in the text's buffer
        self.size = self.at = 0
        self.any_bits = 0  # of all the characters
        self.word = 0  # the hash of the letters that were last taken

    def load(self, text: Buffer, start: int, end: int) -> None:
        size = any_bits = 0
        while start < end and size < _LONGEST:
            code = code_at(text, start)
            self.codes[size], self.bits[size] = plain_code(code), bits_of(code)
            self.offsets[size] = start
            any_bits |= self.bits[size]
            start, size = start + length_at(text, start), size + 1
        self.offsets[size] = start
        for ahead in range(_LOOK_AHEAD):
            self.codes[size + ahead] = self.bits[size + ahead] = 0
        self.size, self.at, self.any_bits = size, 0, any_bits

    def cut(self, size: int) -> None:
        """Forget the characters from here on."""
        for at in range(size, self.size):
            self.codes[at] = self.bits[at] = 0
        self.size, self.any_bits = size, 0
        for at in range(size):
            self.any_bits |= self.bits[at]

    def move_to(self, at: int) -> None:
        self.at = at

    def is_done(self) -> bool:
        return self.at == self.size

    def code(self) -> int:
        return self.codes[self.at]

    def has(self, bits: int, ahead: int = 0) -> bool:
        return self.bits[self.at + ahead] & bits != 0

    def take(self, code: int) -> bool:
        is_next = self.codes[self.at] == code
        self.at += is_next
        return is_next

    def take_any(self, codes: Word) -> bool:
        """Of some ASCII characters."""
        at = 0
        while at < len(codes) and codes[at] != self.codes[self.at]:
            at += 1
        self.at += at < len(codes)
        return at < len(codes)

    def take_word(self, word: Word) -> bool:
        """An ASCII one, in lower case."""
        length = 0
        while length < len(word) and self.codes[self.at + length] == word[length]:
            length += 1
        self.at += length if length == len(word) else 0
        return length == len(word)

    def take_if(self, bits: int) -> bool:
        is_next = self.has(bits)
        self.at += is_next
        return is_next

    def take_space(self) -> bool:
        return self.take(_SPACE)

    def take_digits(self, least: int, most: int) -> int:
        """Their value; -1, with none taken, if there are too few or too many."""
        count = value = 0
        while self.bits[self.at + count] & Character.DIGIT:
            value = 10 * value + self.codes[self.at + count] - _ZERO if count < most else 0
            count += 1
        if not least <= count <= most:
            return -1
        self.at += count
        return value

    def take_letters(self) -> int:
        """Gives how many."""
        start, self.word = self.at, 0
        while self.bits[self.at] & Character.LETTER:
            self.word = hashed(self.word, self.codes[self.at])
            self.at += 1
        return self.at - start

    def hash(self, start: int, end: int) -> int:
        word = 0
        for at in range(start, end):
            word = hashed(word, self.codes[at])
        return word

    def find(self, code: int, start: int, end: int) -> int:
        """-1 if it is not there."""
        for at in range(start, min(end, self.size)):
            if self.codes[at] == code:
                return at
        return -1
