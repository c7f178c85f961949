"""A linear-chain conditional random field. training/crf_fitting.py trains it."""

from collections.abc import Mapping
from typing import Any

from tablejob.core.buffers import new_ints, new_longs
from tablejob.structure.feature_space import Chain, FeatureSpace


class Crf:
    """`content` has `labels`, `weights[feature][label]` and `transitions[label before][label]`.

    Weights are whole thousandths, so that their sum is the same in any order and on any machine.
    """

    def __init__(self, content: Mapping[str, Any], space: FeatureSpace) -> None:
        self.content = content
        self._labels: list[str] = list(content["labels"])
        self._count: int = len(self._labels)
        names, weights, count = space.names(), content["weights"], self._count
        for name in sorted(weights.keys() - set(names)):
            raise ValueError(f"this tablejob has no feature {name!r}")
        if not count:
            raise ValueError("it has no labels")
        self._weights = new_ints(len(names) * count)
        self._transitions = new_ints(count * count)
        for label in range(count):
            for number, name in enumerate(names):
                self._weights[number * count + label] = (
                    weights[name][label] if name in weights else 0
                )
            for before in range(count):
                self._transitions[before * count + label] = content["transitions"][before][label]

    def predict(self, chain: Chain, blank: str = "N") -> list[str]:
        """The likeliest labels by Viterbi's algorithm, with `blank` for items with no features."""
        count, items = self._count, chain.ends.size
        totals, origins = new_longs(2 * count), new_ints(items * count)
        last = -1  # where the totals of the item before are
        for item in range(items):
            if not chain.is_blank(item):
                own = count if last == 0 else 0
                for label in range(count):
                    origin = best = 0
                    for before in range(count if last >= 0 else 0):
                        total = totals[last + before] + self._transitions[before * count + label]
                        if not before or total > best:
                            origin, best = before, total
                    totals[own + label] = best + self._weigh(chain, item, label)
                    origins[item * count + label] = origin
                last = own
        label = 0
        for other in range(count if last >= 0 else 0):
            label = other if totals[last + other] > totals[last + label] else label
        labels = [blank] * items
        for item in range(items - 1, -1, -1):
            if not chain.is_blank(item):
                labels[item], label = self._labels[label], origins[item * count + label]
        return labels

    def _weigh(self, chain: Chain, item: int, label: int) -> int:
        weight = 0
        for at in range(chain.start(item), chain.ends.at(item)):
            weight += self._weights[chain.features.data[at] * self._count + label]
        return weight
