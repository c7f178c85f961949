"""Fit the clues' weights: a softmax over each table's candidates, of which several may be right."""

from collections.abc import Sequence

import numpy as np

from tablejob.html.clues import CLUE_NAMES
from tablejob.training.title_sets import TitledTable

_L2 = 1.0
_EXACT_WEIGHT = 3.0  # such labels are few, and of today's pages
_STEPS, _RATE, _MOMENTUM = 400, 0.5, 0.9


def fit_weights(tables: Sequence[TitledTable]) -> dict[str, float]:
    telling = [t for t in tables if len(set(t.outcomes)) == 2 and not t.candidates.is_certain]
    clues = np.array([each for table in telling for each in (*table.candidates.clues, 0)], np.int64)
    features = (clues[:, None] >> np.arange(len(CLUE_NAMES)) & 1).astype(float)
    right = np.array([each for table in telling for each in table.outcomes], bool)
    owner = np.array([n for n, table in enumerate(telling) for _ in table.outcomes], np.intp)
    counts = np.array([_EXACT_WEIGHT if table.is_exact else 1.0 for table in telling])[owner]
    weights, speed = np.zeros(len(CLUE_NAMES)), np.zeros(len(CLUE_NAMES))
    for _ in range(_STEPS if telling else 0):
        odds = np.exp(features @ weights)
        believed = odds / np.bincount(owner, odds)[owner]
        wanted = odds * right / np.bincount(owner, odds * right)[owner]
        slope = (counts * (wanted - believed)) @ features - _L2 * weights
        speed = _MOMENTUM * speed + slope / counts.mean() / len(telling)
        weights = weights + _RATE * speed
    return dict(zip(CLUE_NAMES, weights.round(2).tolist(), strict=True))
