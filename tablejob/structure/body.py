"""A table's rows of data, column by column, as kinds.py and orientation.py look at them."""

from tablejob.core.buffers import Ints
from tablejob.core.style import EMPHASIS
from tablejob.structure.profile import Profile
from tablejob.text.figures import pattern_of
from tablejob.text.traits import SORTS, Trait

_SAMPLE = 16
_NOT_OWN = Trait.EMPTY | Trait.FROM_LEFT


class BodyColumn:
    """Its cells are numbered from 0, as the rows of the body are."""

    def __init__(self, profile: Profile, rows: Ints, x: int) -> None:
        self._profile = profile
        self._rows = rows
        self._x = x
        self.height: int = rows.size
        self.keys = Ints(rows.size)
        self.sorts = Ints(rows.size)  # of the cells that start in this column and are not empty
        self.any_traits = 0
        self._read()

    def _read(self) -> None:
        for number in range(self.height):
            self.keys.append(self._profile.key_at(self._rows.at(number), self._x))
            self.any_traits |= self.traits(number)
            if not self.traits(number) & _NOT_OWN:
                self.sorts.append(self.traits(number) & SORTS)

    def traits(self, number: int) -> int:
        return self._profile.traits_at(self._rows.at(number), self._x)

    def length(self, number: int) -> int:
        return self._profile.length_at(self._rows.at(number), self._x)

    def text(self, number: int) -> str:
        return self._profile.text_at(self._rows.at(number), self._x)

    def pattern(self, number: int, longest: int = 24) -> int:
        cell = self._profile.cell(self._rows.at(number), self._x)
        return pattern_of(self._profile.cells, cell, longest)

    def is_currency(self, number: int) -> bool:
        return self._profile.is_currency(self._rows.at(number), self._x)

    def ends_with_style(self, style: int) -> bool:
        return self._profile.style_at(self._rows.last(), self._x) & style != 0

    def count_style(self, style: int) -> int:
        count = 0
        for number in range(self.height):
            count += self._profile.style_at(self._rows.at(number), self._x) & style != 0
        return count

    def share_with(self, traits: int) -> float:
        """Of the cells that are not empty."""
        count = 0
        for number in range(self.height):
            count += self.traits(number) & traits != 0 and not self.traits(number) & _NOT_OWN
        return count / self.sorts.size if self.sorts.size else 0.0

    def is_emphasised(self) -> bool:
        return 3 * self.count_style(EMPHASIS) > 2 * self.height


class Body:
    """The first rows of data, without blank columns, and the header row just above them."""

    def __init__(self, profile: Profile, roles: list[str]) -> None:
        self.profile = profile
        self.header = -1  # its row in the profile
        rows = self._data_rows(profile, roles)
        width = profile.width if rows.size else 0
        self.height: int = rows.size
        self.columns: list[BodyColumn] = [BodyColumn(profile, rows, x) for x in range(width)]
        self.header_texts: list[str] = [
            profile.text_at(self.header, x) for x in range(width if self.header >= 0 else 0)
        ]

    def _data_rows(self, profile: Profile, roles: list[str]) -> Ints:
        rows = Ints(_SAMPLE)
        for y in range(profile.height):
            role = roles[profile.rows.at(y)]
            if role == "H" and not rows.size:
                self.header = y
            elif role == "D":
                rows.append(y)
                if rows.size == _SAMPLE:
                    break
        return rows

    def header_count(self, traits: int, end: int) -> int:
        """How many of the header's cells after the first, and before `end`, have such traits."""
        count = 0
        for x in range(1, min(len(self.header_texts), end)):
            count += self.profile.traits_at(self.header, x) & traits != 0
        return count
