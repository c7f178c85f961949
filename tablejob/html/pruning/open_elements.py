# cython: wraparound=False
"""The stack of open elements and the list of active formatting elements of the HTML standard."""

from tablejob.core.buffers import Ints, new_ints, new_longs
from tablejob.html.elements import Tag
from tablejob.html.pruning.categories import FOREIGN, Category

_DEEPEST = 256
_MOST_ALIKE = 3  # with one more, the parser compares their attributes
_MOST_ADOPTED = 7  # of blocks that a formatting element is still open around at its end tag
_MARKER = 0


class Unmodelled(Exception):
    """The parser would do something here that pruning does not follow."""


class OpenElements:
    """Places count from 1 at the outermost element in the body; 0 stands for the body."""

    def __init__(self) -> None:
        self.depth = 0
        self.top = 0  # the bits of the innermost element
        self.floor = 0  # how many elements have stayed in their places since `mark`
        self.tables = self.paragraphs = 0  # how many of each are open
        self.tags, self.bits = new_ints(_DEEPEST), new_ints(_DEEPEST)
        self.names = new_longs(_DEEPEST)
        self.numbers = new_ints(_DEEPEST)  # which no two elements share
        self.veils = new_ints(_DEEPEST)  # the place of the innermost hidden one, up to each
        self.bits[0] = Category.SPECIAL | Category.SCOPE | Category.TABLE_SCOPE
        self._opened = 0
        # The list: for each entry the element's number, or `_MARKER`; and its tag and bits.
        self.formatting = Ints()
        self._formatting_tags, self._formatting_bits = Ints(), Ints()

    def mark(self) -> None:
        self.floor = self.depth

    def push(self, tag: int, name: int, bits: int) -> None:
        self._opened += 1
        self._put(tag, name, bits, self._opened)
        if bits & Category.FORMATTING and self._count_listed(tag) >= _MOST_ALIKE:
            raise Unmodelled
        if bits & (Category.FORMATTING | Category.MARKER):
            self.formatting.append(self._opened if bits & Category.FORMATTING else _MARKER)
            self._formatting_tags.append(tag)
            self._formatting_bits.append(bits)

    def close(self, place: int) -> None:
        """Pop the element at a place and all inside it; with 0, none."""
        while place and self.depth >= place:
            self.tables -= self.tags[self.depth] == Tag.TABLE
            self.paragraphs -= self.tags[self.depth] == Tag.P
            self.depth -= 1
        self.floor, self.top = (
            min(self.floor, self.depth),
            self.bits[self.depth] if self.depth else 0,
        )

    def close_with_marker(self, place: int) -> None:
        self.close(place)
        while place and self.formatting.size and self._unlist(self.formatting.size - 1) != _MARKER:
            pass

    def remove(self, place: int, spared: int) -> None:
        """Take one element out. Of those inside it, the ones with such bits stay open."""
        depth = self.depth
        self.close(place)
        for inner in range(place + 1, depth + 1):
            if spared < 0 or self.bits[inner] & spared:
                self._put(
                    self.tags[inner], self.names[inner], self.bits[inner], self.numbers[inner]
                )

    def find(self, tag: int, scope: int) -> int:
        """The place of the innermost such element; 0 if one with the bits `scope` is in it."""
        place = self.depth
        while self.tags[place] != tag:
            if self.bits[place] & scope:
                return 0
            place -= 1
        return place

    def innermost(self, bits: int) -> int:
        place = self.depth
        while place and not self.bits[place] & bits:
            place -= 1
        return place

    def place_of(self, number: int) -> int:
        place = self.depth
        while place and self.numbers[place] != number:
            place -= 1
        return place

    def awaits_reopening(self) -> bool:
        """Whether a formatting element was closed without its end tag."""
        return self.formatting.size > 0 and self._is_closed(self.formatting.size - 1)

    def reopen_formatting(self) -> None:
        first = self.formatting.size
        while first and self._is_closed(first - 1):
            first -= 1
        for entry in range(first, self.formatting.size):
            self._opened += 1
            self.formatting.data[entry] = self._opened
            self._put(
                self._formatting_tags.at(entry), 0, self._formatting_bits.at(entry), self._opened
            )

    def is_listed(self, tag: int) -> bool:
        return self._entry_of(tag) >= 0

    def end_formatting(self, tag: int) -> bool:
        """The adoption agency algorithm, in its plain cases. False if it does nothing."""
        entry = self._entry_of(tag)
        place = self.place_of(self.formatting.at(entry))
        if self.tags[self.depth] == tag and place != self.depth:
            raise Unmodelled
        if place and self.innermost(Category.SCOPE) > place:
            return False
        if place and self.innermost(Category.SPECIAL) > place:
            if (
                self.innermost(Category.FORMATTING | FOREIGN) > place
                or self.depth - place > _MOST_ADOPTED
            ):
                raise Unmodelled
            self.remove(place, Category.SPECIAL)
        else:
            self.close(place)
        self._unlist(entry)
        return True

    def _put(self, tag: int, name: int, bits: int, number: int) -> None:
        place = self.depth + 1
        if place == _DEEPEST:
            raise Unmodelled
        self.tags[place], self.names[place] = tag, name
        self.bits[place], self.numbers[place] = bits, number
        self.veils[place] = place if bits & Category.HIDDEN else self.veils[place - 1]
        self.tables += tag == Tag.TABLE
        self.paragraphs += tag == Tag.P
        self.depth, self.top = place, bits

    def _is_closed(self, entry: int) -> bool:
        number = self.formatting.data[entry]
        return number != _MARKER and not self.place_of(number)

    def _entry_of(self, tag: int) -> int:
        """The last since the last marker; -1 if there is none."""
        entry = self.formatting.size - 1
        while entry >= 0 and self.formatting.data[entry] != _MARKER:
            if self._formatting_tags.data[entry] == tag:
                return entry
            entry -= 1
        return -1

    def _count_listed(self, tag: int) -> int:
        entry, count = self.formatting.size - 1, 0
        while entry >= 0 and self.formatting.data[entry] != _MARKER:
            entry, count = entry - 1, count + (self._formatting_tags.data[entry] == tag)
        return count

    def _unlist(self, entry: int) -> int:
        self._formatting_tags.remove(entry)
        self._formatting_bits.remove(entry)
        return self.formatting.remove(entry)
