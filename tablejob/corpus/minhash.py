"""MinHash with banding: sets that are alike share a bucket, so no step compares all pairs."""

import math
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

_MISSED = 0.005  # of the pairs that are exactly at the threshold; far fewer above it
_MOST_BANDS = 24
_WIDEST_BAND = 8
_HASHES_AT_ONCE = 4096


class Banding(NamedTuple):
    """Two sets of similarity s agree in one band of `width` minima with a chance of s ** width."""

    bands: int
    width: int

    @classmethod
    def for_threshold(cls, threshold: float) -> Self:
        """The widest bands, and so the fewest false candidates, that few enough bands allow."""
        for width in range(_WIDEST_BAND, 0, -1):
            chance = min(threshold**width, 1 - _MISSED / 2)
            bands = math.ceil(math.log(_MISSED) / math.log1p(-chance))
            if bands <= _MOST_BANDS:
                break
        return cls(bands, width)

    def buckets(self, hashes: Sequence[int]) -> NDArray[np.int64]:
        """One bucket for each band, from the 64-bit hashes of a set that is not empty."""
        members = np.array(hashes, np.int64).view(np.uint64)[:, None]
        salts = _mixed(np.arange(1, self.bands * self.width + 1, dtype=np.uint64))
        pieces = (
            members[at : at + _HASHES_AT_ONCE] for at in range(0, len(members), _HASHES_AT_ONCE)
        )
        minima = np.min([_mixed(piece ^ salts).min(axis=0) for piece in pieces], axis=0)
        buckets: NDArray[np.int64] = minima.reshape(self).sum(axis=1).view(np.int64)
        return buckets


def _mixed(values: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """The finaliser of SplitMix64: a permutation of the 64-bit numbers that looks random."""
    values = (values ^ (values >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    values = (values ^ (values >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return values ^ (values >> np.uint64(31))
