"""Adelfio and Samet's features: how many of a row's cells have each attribute, in bins."""

from tablejob.core.buffers import IntArray
from tablejob.structure.choices import BIN_SIZES, BINS, SHARES
from tablejob.structure.feature_space import Chain, Family, FeatureSpace


def logarithmic_bin(count: int, cells: int) -> int:
    """The place in `BINS` for `count` of a row's `cells`."""
    is_most = 2 * count > cells
    size = bit_length(cells - count if is_most else count)
    return (is_most * BIN_SIZES + size) * BIN_SIZES + bit_length(cells) - 1


def share(count: float, whole: float) -> int:
    """The place in `SHARES`."""
    return 0 if not count else 3 if count >= whole else 2 if 2 * count > whole else 1


def bit_length(number: int) -> int:
    length = 0
    while number:
        number, length = number >> 1, length + 1
    return length


class Binned:
    """For attributes that are the bits of a mask."""

    def __init__(self, space: FeatureSpace, names: list[str]) -> None:
        self._bins: Family = space.family("{} {}", names, BINS)
        self._shares: Family = space.family("{} {}", names, SHARES)

    def add(self, chain: Chain, masks: IntArray, first: int, cells: int) -> None:
        """For each attribute that some cell has, its logarithmic bin and its share."""
        present = place = 0
        for at in range(first, first + cells):
            present |= masks[at]
        while present >> place:
            if present >> place & 1:
                count = 0
                for at in range(first, first + cells):
                    count += masks[at] >> place & 1
                chain.add(self._bins, place, logarithmic_bin(count, cells))
                chain.add(self._shares, place, share(count, cells))
            place += 1
