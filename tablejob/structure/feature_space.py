"""The features that a CRF can be given: numbers in the code, and names in a model file."""

from collections.abc import Sequence
from itertools import product

from tablejob.core.buffers import Ints


class Family:
    """The features that one template names, with each blank filled by one of its choices."""

    def __init__(self, first: int, template: str, choices: Sequence[Sequence[object]]) -> None:
        self._first = first
        self._template = template
        self._choices = choices
        sizes = [len(some) for some in choices] + [1] * (4 - len(choices))
        self._second: int = sizes[1]
        self._third: int = sizes[2]
        self._fourth: int = sizes[3]
        self.end: int = first + sizes[0] * sizes[1] * sizes[2] * sizes[3]

    def number(self, a: int, b: int, c: int, d: int) -> int:
        return self._first + ((a * self._second + b) * self._third + c) * self._fourth + d

    def names(self) -> list[str]:
        return [self._template.format(*chosen) for chosen in product(*self._choices)]


class FeatureSpace:
    """Every feature of one CRF. It may go on from a finished space."""

    def __init__(self, base: "FeatureSpace | None" = None) -> None:
        self.families: list[Family] = [] if base is None else list(base.families)

    def family(self, template: str, *choices: Sequence[object]) -> Family:
        self.families.append(
            Family(self.families[-1].end if self.families else 0, template, choices)
        )
        return self.families[-1]

    def names(self) -> list[str]:
        return [name for family in self.families for name in family.names()]


class Chain:
    """The features of a sequence of items, such as rows. An item with none is no part of it."""

    def __init__(self, items: int) -> None:
        self.features = Ints(256)
        self.ends = Ints(items)

    def add(self, family: Family, a: int = 0, b: int = 0, c: int = 0, d: int = 0) -> None:
        """Give the current item a feature, by the places of its choices."""
        self.features.append(family.number(a, b, c, d))

    def add_once(self, family: Family, a: int = 0, b: int = 0, c: int = 0, d: int = 0) -> None:
        number = family.number(a, b, c, d)
        for at in range(self.features.size - 1, self.start(self.ends.size) - 1, -1):
            if self.features.data[at] == number:
                return
        self.features.append(number)

    def add_bits(self, family: Family, a: int, bits: int) -> None:
        """A feature for each bit that is set, whose place is the second choice."""
        place = 0
        while bits:
            if bits & 1:
                self.features.append(family.number(a, place, 0, 0))
            bits, place = bits >> 1, place + 1

    def copy_item(self, other: "Chain", item: int) -> None:
        for at in range(other.start(item), other.ends.at(item)):
            self.features.append(other.features.at(at))

    def end_item(self) -> None:
        self.ends.append(self.features.size)

    def start(self, item: int) -> int:
        return self.ends.at(item - 1) if item else 0

    def is_blank(self, item: int) -> bool:
        return self.start(item) == self.ends.at(item)

    def items(self) -> list[list[int]]:
        features = self.features.to_list()
        return [features[self.start(item) : self.ends.at(item)] for item in range(self.ends.size)]
