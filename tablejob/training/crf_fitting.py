"""Fit a CRF with CRFsuite, and store it as `Crf` reads it."""

import tempfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

from tablejob.errors import UsageError
from tablejob.structure.feature_space import FeatureSpace

# The features of each item of a chain, and its label if it has one.
LabelledChain: TypeAlias = tuple[Sequence[Sequence[int]], Sequence[str | None]]

_SCALE = 1000


def fitted_crf(
    chains: Iterable[LabelledChain],
    space: FeatureSpace,
    l1: float = 0.1,
    l2: float = 0.01,
    iterations: int = 150,
) -> dict[str, Any]:
    """By L-BFGS. Items with no label or no features are left out, and their neighbours joined."""
    tagger = _trained(chains, space, {"c1": l1, "c2": l2, "max_iterations": iterations})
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
    return {"labels": labels, "weights": dict(sorted(weights.items())), "transitions": transitions}


def _trained(
    chains: Iterable[LabelledChain], space: FeatureSpace, parameters: Mapping[str, float]
) -> Any:
    try:
        import pycrfsuite
    except ImportError:
        raise UsageError("Training needs CRFsuite, which the extra `train` installs.") from None
    trainer = pycrfsuite.Trainer("lbfgs", verbose=False)
    trainer.set_params({**parameters, "feature.possible_transitions": True})
    # CRFsuite hands its weights back as lines of text, which not every name would survive.
    spelled = [name.encode().hex() for name in space.names()]
    count = 0
    for items, labels in chains:
        if known := [pair for pair in zip(items, labels, strict=True) if all(pair)]:
            features = [[spelled[number] for number in item] for item, _ in known]
            trainer.append(features, [label for _, label in known])
            count += 1
    if not count:
        raise UsageError("There is no labelled row to train on.")
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder) / "model")
        trainer.train(path)
        tagger = pycrfsuite.Tagger()
        with tagger.open(path):
            return tagger.info()
