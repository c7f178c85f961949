"""Cross-validation in which no group, such as a site, is on both sides of a fold."""

import hashlib
from collections import Counter
from collections.abc import Sequence

from tablejob.errors import UsageError


def grouped_folds(groups: Sequence[str], folds: int, seed: int = 0) -> list[int]:
    """The fold of each example. Groups come in a seeded order, each to the emptiest fold."""
    sizes = Counter(groups)
    if not 2 <= folds <= len(sizes):
        raise UsageError(f"Cannot make {folds} folds of {len(sizes)} groups; use 2 to that many.")
    fair_share = len(groups) / folds

    def order(group: str) -> tuple[int, bytes]:
        # Large groups go first, or one of them placed last would upset the balance.
        large = sizes[group] if sizes[group] > fair_share / 4 else 0
        return -large, hashlib.sha256(f"{seed}:{group}".encode()).digest()

    filled, fold_of = [0] * folds, {}
    for group in sorted(sizes, key=order):
        fold_of[group] = filled.index(min(filled))
        filled[fold_of[group]] += sizes[group]
    return [fold_of[group] for group in groups]
