"""A rectangle of slots on a sheet, and its name in A1 notation."""

import re
from functools import lru_cache
from typing import NamedTuple, Self

_CORNER = r"\$?([A-Z]{1,7})\$?([1-9][0-9]{0,9})"
_RANGE = re.compile(f"{_CORNER}(?::{_CORNER})?")


class Area(NamedTuple):
    """Rows and columns count from 0; `bottom` and `right` are the first ones outside."""

    top: int
    left: int
    bottom: int
    right: int

    @classmethod
    def parse(cls, name: str) -> Self:
        match = _RANGE.fullmatch(name.upper())
        if not match:
            raise ValueError(f"{name!r} is no range such as B4:H31")
        left, right = sorted(map(column_number, (match[1], match[3] or match[1])))
        top, bottom = sorted(map(int, (match[2], match[4] or match[2])))
        return cls(top - 1, left, bottom, right + 1)

    @property
    def name(self) -> str:
        return f"{column_name(self.left)}{self.top + 1}:{column_name(self.right - 1)}{self.bottom}"

    @property
    def rows(self) -> range:
        return range(self.top, self.bottom)

    @property
    def columns(self) -> range:
        return range(self.left, self.right)

    @property
    def size(self) -> int:
        return len(self.rows) * len(self.columns)

    def moved(self, down: int, across: int) -> "Area":
        return Area(self.top + down, self.left + across, self.bottom + down, self.right + across)

    def __and__(self, other: "Area") -> "Area":
        """What both cover; its size is 0 if they do not meet."""
        return Area(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def __or__(self, other: "Area") -> "Area":
        """The smallest area around both."""
        return Area(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))

    def overlap(self, other: "Area") -> float:
        """Intersection over union."""
        shared = (self & other).size
        return shared / (self.size + other.size - shared)


@lru_cache(maxsize=1 << 14)
def column_number(letters: str) -> int:
    if not (letters.isascii() and letters.isalpha() and len(letters) < 8):
        raise ValueError(f"{letters[:20]!r} is no column")
    number = 0
    for letter in letters.upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


def column_name(number: int) -> str:
    higher, letter = divmod(number, 26)
    return (column_name(higher - 1) if higher else "") + chr(ord("A") + letter)
