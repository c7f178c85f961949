"""Count the cells of a row that have each attribute, and name the counts as features."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import chain
from operator import getitem
from typing import TypeVar

T = TypeVar("T")


def logarithmic_bin(count: int, cells: int) -> str:
    """Adelfio and Samet's bin for `count` of a row's `cells`; "-" marks a count of most cells."""
    width = cells.bit_length() - 1
    if count <= cells / 2:
        return f"{count.bit_length()}/{width}"
    return f"-{(cells - count).bit_length()}/{width}"


def share(count: float, whole: float) -> str:
    if not count:
        return "none"
    return "all" if count >= whole else "most" if 2 * count > whole else "some"


def commonest(values: Sequence[T]) -> T:
    """Of a few values; of equally common ones, the first."""
    if 2 * values.count(values[0]) >= len(values):
        return values[0]
    return max(dict.fromkeys(values), key=values.count)


def bits_of(constants: type) -> dict[str, int]:
    return {name.lower(): bit for name, bit in vars(constants).items() if name.isupper()}


class Attributes:
    """Named bits. A row of up to 255 cells is counted in one sum, with a byte for each bit."""

    def __init__(self, bits: Mapping[str, int]) -> None:
        self._bits = bits
        self._spread = cache(self._bytes_for)
        self._names = cache(self._names_by_count)
        self.of_cell = cache(self._of_cell)

    def binned(self, masks: Sequence[int]) -> Iterator[str]:
        """For each attribute that some cell has, its logarithmic bin and its share."""
        counts = sum(map(self._spread, masks)).to_bytes(len(self._bits), "little")
        return chain.from_iterable(map(getitem, self._names(len(masks)), counts))

    def _of_cell(self, prefix: str, mask: int) -> list[str]:
        return [f"{prefix} {name}" for name, bit in self._bits.items() if mask & bit]

    def _bytes_for(self, mask: int) -> int:
        return sum(1 << 8 * place for place, bit in enumerate(self._bits.values()) if mask & bit)

    def _names_by_count(self, cells: int) -> list[list[tuple[str, ...]]]:
        bins = [(logarithmic_bin(n, cells), share(n, cells)) for n in range(1, cells + 1)]
        names = {
            name: {pair: (f"{name} {pair[0]}", f"{name} {pair[1]}") for pair in set(bins)}
            for name in self._bits
        }
        return [[(), *map(names[name].__getitem__, bins)] for name in self._bits]
