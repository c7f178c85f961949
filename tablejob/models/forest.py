"""Decision trees whose leaves add up, stored as plain lists and walked for many cases at once."""

from collections.abc import Mapping, Sequence
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray


class Forest:
    """`stored` has the `features` by name, the `roots`, the `depth`, and lists by node.

    Node n sends a case on to `children[2n]` when its `feature` is at most `threshold`, else to
    `children[2n + 1]`. A leaf is its own child, and has a `value`.
    """

    def __init__(self, stored: Mapping[str, Any]) -> None:
        self.features: list[str] = list(stored["features"])
        self._values_of = itemgetter(*self.features)
        self._depth = int(stored["depth"])
        self._roots = _indexes(stored["roots"], len(stored["value"]))
        self._children = _indexes(stored["children"], len(stored["value"]))
        self._feature = _indexes(stored["feature"], len(self.features))
        self._threshold = np.array(stored["threshold"], float)
        self._value = np.array(stored["value"], float)
        if {len(self._feature), len(self._threshold), len(self._children) / 2} != {
            len(self._value)
        }:
            raise ValueError("its lists differ in length")

    def sums(self, batch: Sequence[Mapping[str, float]]) -> list[float]:
        if not batch:
            return []
        sums: list[float] = self.row_sums(
            np.array(list(map(self._values_of, batch)), float)
        ).tolist()
        return sums

    def row_sums(self, values: NDArray[Any]) -> NDArray[Any]:
        """For a matrix with a row for each case, and its columns in the order of `features`."""
        flat, nodes = values.ravel(), self._roots[None, :].repeat(len(values), 0)
        starts = np.arange(0, values.size, len(self.features))[:, None]
        for _ in range(self._depth):
            above = flat.take(self._feature.take(nodes) + starts) > self._threshold.take(nodes)
            nodes = self._children.take(nodes + nodes + above)
        sums: NDArray[Any] = self._value.take(nodes).sum(1)
        return sums


def _indexes(stored: Sequence[int], limit: int) -> NDArray[np.intp]:
    indexes = np.array(stored, np.intp)
    if indexes.min() < 0 or indexes.max() >= limit:
        raise ValueError("an index is out of range")
    return indexes
