# cython: wraparound=False
"""Decision trees whose leaves add up, stored as plain lists."""

from array import array
from collections.abc import Mapping, Sequence
from typing import Any

from tablejob.core.buffers import FloatArray, IntArray, new_ints


class Forest:
    """`stored` has the `features` by name, the `roots`, the `depth`, and lists by node.

    Node n sends a case on to `children[2n]` when its `feature` is at most `threshold`, else to
    `children[2n + 1]`. A leaf is its own child, and has a `value`. `names` are the features that
    the code works out, in the order in which it gives them.
    """

    def __init__(self, stored: Mapping[str, Any], names: Sequence[str]) -> None:
        places = {name: place for place, name in enumerate(names)}
        for name in sorted(set(stored["features"]) - places.keys()):
            raise ValueError(f"this tablejob has no feature {name!r}")
        nodes, own = len(stored["value"]), [places[name] for name in stored["features"]]
        if {len(stored["feature"]), len(stored["threshold"]), len(stored["children"]) / 2} != {
            nodes
        }:
            raise ValueError("its lists differ in length")
        self._width: int = len(names)
        self._depth: int = int(stored["depth"])
        self._roots: IntArray = _indexes(stored["roots"], nodes)
        self._children: IntArray = _indexes(stored["children"], nodes)
        self._feature: IntArray = array(
            "i", [own[n] for n in _indexes(stored["feature"], len(own))]
        )
        self._threshold: FloatArray = array("d", stored["threshold"])
        self._value: FloatArray = array("d", stored["value"])

    def total(self, values: FloatArray, case: int = 0) -> float:
        """For one of the cases whose features follow each other in `values`."""
        first, trees, total = case * self._width, len(self._roots), 0.0
        nodes = new_ints(trees)
        for tree in range(trees):
            nodes[tree] = self._roots[tree]
        # Level by level and with no branch, so that the processor works on many trees at once.
        for _ in range(self._depth):
            for tree in range(trees):
                node = nodes[tree]
                is_above = values[first + self._feature[node]] > self._threshold[node]
                nodes[tree] = self._children[2 * node + is_above]
        for tree in range(trees):
            total += self._value[nodes[tree]]
        return total


def _indexes(stored: Sequence[int], limit: int) -> IntArray:
    if min(stored) < 0 or max(stored) >= limit:
        raise ValueError("an index is out of range")
    return array("i", stored)
