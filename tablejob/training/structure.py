"""Score row roles and kinds on labelled tables."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from tablejob.structure.describe import Structure
from tablejob.structure.kinds import KINDS
from tablejob.training.folds import grouped_folds
from tablejob.training.scores import Score
from tablejob.training.structure_sets import ROLES, Example, train

Judged = tuple[Example, Structure]


def cross_validated(examples: Sequence[Example], folds: int, seed: int) -> list[list[Judged]]:
    """For each fold its tables, described by a model that saw nothing of their sites."""
    fold_of: dict[str, int] = {}
    for name in dict.fromkeys(each.set_name for each in examples):
        # Set by set, so that each has its share of every fold. A site keeps its first fold.
        sites = [each.site for each in examples if each.set_name == name]
        fold_of = dict(zip(sites, grouped_folds(sites, folds, seed), strict=True)) | fold_of
    results = []
    for fold in range(folds):
        model = train([each for each in examples if fold_of[each.site] != fold])
        held_out = (each for each in examples if fold_of[each.site] == fold)
        results.append([(each, each.described(model)) for each in held_out])
    return results


def scores(folds: Sequence[Sequence[Judged]]) -> dict[str, dict[str, Any]]:
    """For each set, whichever figures its labels allow."""
    names = dict.fromkeys(each.set_name for fold in folds for each, _ in fold)
    return {
        name: _set_scores([[pair for pair in fold if pair[0].set_name == name] for fold in folds])
        for name in names
    }


def _set_scores(folds: Sequence[Sequence[Judged]]) -> dict[str, Any]:
    judged = [pair for fold in folds for pair in fold]
    result: dict[str, Any] = {"tables": len(judged), "sites": len({e.site for e, _ in judged})}
    if pairs := _role_pairs(judged):
        by_fold = [_by_class(ROLES, _role_pairs(fold))["classes"] for fold in folds]
        result["roles"] = _by_class(ROLES, pairs)
        result["roles"]["folds"] = [{role: fold[role]["f1"] for role in fold} for fold in by_fold]
    if pairs := [(e.label["kind"], table.kind) for e, table in judged if e.label.get("kind")]:
        result["kinds"] = _by_class(KINDS, pairs)
    return result


def _role_pairs(judged: Iterable[Judged]) -> list[tuple[str, str]]:
    return [
        (true, found)
        for example, table in judged
        for true, found in zip(example.roles, table.row_roles, strict=True)
        if true
    ]


def _by_class(names: Sequence[str], pairs: Sequence[tuple[str, str]]) -> dict[str, Any]:
    """Figures for each class that the labels use. `confusion` counts what was found for it."""
    counts, classes = Counter(pairs), {}
    for name in names:
        score = Score.of_class(name, pairs)
        if score.hits + score.misses:
            classes[name] = {
                "precision": score.precision,
                "recall": score.recall,
                "f1": score.f(),
                "confusion": {found: counts[name, found] for found in names},
            }
    return {**_rate(true == found for true, found in pairs), "classes": classes}


def _rate(outcomes: Iterable[bool]) -> dict[str, Any]:
    counts = Counter(outcomes)
    return {"count": counts.total(), "right": 100 * counts[True] / (counts.total() or 1)}
