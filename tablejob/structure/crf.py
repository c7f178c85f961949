"""A linear-chain conditional random field: trained by CRFsuite, applied in plain Python.

An item of a sequence, such as a row, is a tuple of groups of features. How features are grouped
does not change a result, but the weights of a group that comes again are not added up again.
An item with no groups, such as a blank row, is no part of the chain.
"""

import struct
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain, repeat
from operator import add
from pathlib import Path
from typing import Any, Self, TypeAlias

from tablejob.errors import UsageError

Group: TypeAlias = frozenset[str]
Item: TypeAlias = tuple[Group, ...]
Example: TypeAlias = tuple[Sequence[Item], Sequence[str | None]]

# Weights are whole thousandths, so that their sum is the same in any order and on any machine.
_SCALE = 1000
_LANE_BITS = 32
_REMEMBERED = 1 << 12


class Crf:
    """`weights[feature][label]` and `transitions[label before][label]`, labels by their number."""

    def __init__(
        self,
        labels: Sequence[str],
        weights: Mapping[str, Sequence[int]],
        transitions: Sequence[Sequence[int]],
    ) -> None:
        self.labels = list(labels)
        self._weights = {feature: list(weights[feature]) for feature in sorted(weights)}
        self._transitions = [list(row) for row in transitions]
        self._arrivals = list(zip(*transitions, strict=True))
        self._hopeless = max(map(max, transitions)) - min(map(min, transitions)) + 1
        self._packed = {feature: _packed(weights[feature]) for feature in weights}
        self._offset = _packed([1 << _LANE_BITS - 1] * len(labels))  # keeps each lane positive
        self._lanes = struct.Struct(f"<{len(labels)}I")
        self._group_scores = lru_cache(_REMEMBERED)(self._weigh)
        self._arrive = lru_cache(_REMEMBERED)(self._best_arrivals)
        self._advance = lru_cache(_REMEMBERED)(self._step)

    @classmethod
    def train(
        cls, examples: Iterable[Example], l1: float = 0.1, l2: float = 0.01, iterations: int = 150
    ) -> Self:
        """Fit by L-BFGS. Items whose label is None are left out, and their neighbours joined."""
        tagger = _fitted(examples, {"c1": l1, "c2": l2, "max_iterations": iterations})
        labels = sorted(tagger.labels)
        weights: dict[str, list[int]] = {}
        for (feature, label), weight in tagger.state_features.items():
            if scaled := round(weight * _SCALE):
                name = bytes.fromhex(feature).decode()
                weights.setdefault(name, [0] * len(labels))[labels.index(label)] = scaled
        transitions = [
            [round(tagger.transitions.get((before, label), 0) * _SCALE) for label in labels]
            for before in labels
        ]
        return cls(labels, weights, transitions)

    @classmethod
    def from_content(cls, content: Mapping[str, Any]) -> Self:
        return cls(content["labels"], content["weights"], content["transitions"])

    def to_content(self) -> dict[str, Any]:
        """Plain values for `ModelFile.save`. Features go by name; an unknown one weighs nothing."""
        return {"labels": self.labels, "weights": self._weights, "transitions": self._transitions}

    def predict(self, items: Sequence[Item], blank: str = "N") -> list[str]:
        """The likeliest labels, with `blank` for each item that has no groups."""
        path = self._best_path_backwards(filter(None, items))
        return [self.labels[path.pop()] if item else blank for item in items]

    def _best_path_backwards(self, items: Iterable[Item]) -> list[int]:
        """Viterbi's algorithm."""
        totals: tuple[int, ...] = ()
        steps = []
        for item in items:
            totals, origins = self._advance(totals, item)
            steps.append(origins)
        path = [totals.index(0)] if steps else []
        for origins in reversed(steps[1:]):
            path.append(origins[path[-1]])
        return path

    def _step(self, before: tuple[int, ...], item: Item) -> tuple[tuple[int, ...], list[int]]:
        """Each label's best total after one more item, and the label that it came from.

        Totals count from the best one, so a run of equal items soon repeats one step.
        """
        packed = sum(map(self._group_scores, item), self._offset)
        own = self._lanes.unpack(packed.to_bytes(self._lanes.size, "little"))
        arrivals, origins = self._arrive(before)
        totals = list(map(add, own, arrivals))
        best = max(totals)
        # A label further behind than the transitions could make up is out, however far it is.
        floor = best - self._hopeless
        return tuple([(total if total > floor else floor) - best for total in totals]), origins

    def _best_arrivals(self, before: tuple[int, ...]) -> tuple[list[int], list[int]]:
        if not before:
            return [0] * len(self.labels), []
        ways = [list(map(add, before, arrival)) for arrival in self._arrivals]
        best = list(map(max, ways))
        return best, list(map(list.index, ways, best))

    def _weigh(self, group: Group) -> int:
        return sum(map(self._packed.get, group, repeat(0)))


def _packed(weights: Iterable[int]) -> int:
    """A weight for each label in one integer, so that one addition serves all labels."""
    return sum(weight << _LANE_BITS * label for label, weight in enumerate(weights))


def _fitted(examples: Iterable[Example], parameters: Mapping[str, float]) -> Any:
    try:
        import pycrfsuite
    except ImportError:
        raise UsageError("Training needs CRFsuite, which the extra `train` installs.") from None
    trainer = pycrfsuite.Trainer("lbfgs", verbose=False)
    trainer.set_params({**parameters, "feature.possible_transitions": True})
    # CRFsuite hands its weights back as lines of text, which not every name would survive.
    spelled = lru_cache(None)(lambda group: sorted(name.encode().hex() for name in group))
    sequences = 0
    for items, labels in examples:
        if known := [pair for pair in zip(items, labels, strict=True) if all(pair)]:
            features = [list(chain.from_iterable(map(spelled, item))) for item, _ in known]
            trainer.append(features, [label for _, label in known])
            sequences += 1
    if not sequences:
        raise UsageError("There is no labelled row to train on.")
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder) / "model")
        trainer.train(path)
        tagger = pycrfsuite.Tagger()
        with tagger.open(path):
            return tagger.info()
