"""Fit trees with LightGBM, the same every time, and store them as `Forest` reads them."""

from collections.abc import Mapping, Sequence
from typing import Any

from numpy.typing import ArrayLike

from tablejob.errors import UsageError

_REPRODUCIBLE = {
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "seed": 0,
    "verbose": -1,
    "use_missing": False,
}


def fitted_trees(
    parameters: Mapping[str, Any],
    values: ArrayLike,
    labels: ArrayLike,
    names: list[str],
    weights: ArrayLike | None = None,
) -> dict[str, Any]:
    try:
        import lightgbm
    except ImportError:
        raise UsageError("Training needs LightGBM, which the extra `train` installs.") from None
    data = lightgbm.Dataset(values, labels, weight=weights)
    booster = lightgbm.train({**_REPRODUCIBLE, **parameters}, data)
    return _stored([tree["tree_structure"] for tree in booster.dump_model()["tree_info"]], names)


def _stored(trees: Sequence[dict[str, Any]], names: list[str]) -> dict[str, Any]:
    nodes = [(tree, 0) for tree in trees]
    children = []
    for number, (node, depth) in enumerate(nodes):  # which grows as children are found
        if "left_child" in node:
            children += [len(nodes), len(nodes) + 1]
            nodes += [(node["left_child"], depth + 1), (node["right_child"], depth + 1)]
        else:
            children += [number, number]
    return {
        "features": names,
        "roots": list(range(len(trees))),
        "depth": nodes[-1][1],
        "children": children,
        "feature": [node.get("split_feature", 0) for node, _ in nodes],
        "threshold": [node.get("threshold", 0) for node, _ in nodes],
        "value": [round(node.get("leaf_value", 0), 5) for node, _ in nodes],
    }
