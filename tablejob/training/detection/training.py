"""Train the trees of `learned` and `layout-tree` with LightGBM, the same every time."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from tablejob.detect.completeness import texts_of
from tablejob.detect.detectors import TRAINED
from tablejob.detect.learned import candidates
from tablejob.detect.trained import features_for
from tablejob.errors import UsageError
from tablejob.html.page import PageTable
from tablejob.settings import Settings
from tablejob.training.detection.invented import invented_pages
from tablejob.training.detection.sets import LabelledPage
from tablejob.training.trees import fitted_trees

BOOSTING = {
    "objective": "binary",
    "num_iterations": 300,
    "learning_rate": 0.08,
    "max_depth": 6,
    "num_leaves": 24,
    "min_data_in_leaf": 4,
    "lambda_l2": 2,
    "max_bin": 63,
    "extra_trees": True,
    "feature_fraction": 0.5,
    "feature_fraction_bynode": 0.15,
    "bagging_fraction": 0.7,
    "bagging_freq": 1,
}
# Least squares on labels of 0 and 1 splits by Gini impurity, and leaves shares in the leaves.
_ONE_TREE = {
    "objective": "regression",
    "num_iterations": 1,
    "learning_rate": 1,
    "boost_from_average": False,
    "num_leaves": 64,
    "min_data_in_leaf": 5,
}


class DetectionExample(NamedTuple):
    page: LabelledPage
    table_index: int
    features: dict[str, float]


def examples_for(
    detector: str, pages: Iterable[LabelledPage], settings: Settings
) -> list[DetectionExample]:
    """The labelled tables that the detector would ask its trees about."""
    return [
        DetectionExample(page, index, features)
        for page in pages
        for index, features in _features(detector, page.tables(settings), settings)
        if index in page.genuine
    ]


def invented_examples(detector: str, settings: Settings) -> list[DetectionExample]:
    return examples_for(detector, invented_pages() if detector == "learned" else (), settings)


def train_model(pages: Sequence[LabelledPage], settings: Settings) -> dict[str, Any]:
    """The content of a model file."""
    model: dict[str, Any] = {
        name: fit(name, examples_for(name, pages, settings), invented_examples(name, settings))
        for name in TRAINED
    }
    model["trained_on"] = sorted({fingerprint(page, settings) for page in pages})
    return model


def fingerprint(page: LabelledPage, settings: Settings) -> str:
    """By which a model knows a page that it was trained on, without holding any of its text."""
    leaves = [table for table in page.tables(settings) if table.is_leaf]
    text = "".join(
        text for t in leaves for row in t.rows().to_list() for text in texts_of(t.markup, row)
    )
    return hashlib.sha256(text.encode()).hexdigest()[:10]


def fit(
    detector: str, real: Sequence[DetectionExample], invented: Sequence[DetectionExample]
) -> dict[str, Any]:
    """Trees as `Forest` reads them."""
    if not any(example.page.genuine[example.table_index] for example in real):
        raise UsageError("There is no genuine table of two rows and two columns to train on.")
    examples = [*real, *invented]
    names = list(examples[0].features)
    values = np.array([[example.features[name] for name in names] for example in examples], float)
    labels = [int(example.page.genuine[example.table_index]) for example in examples]
    learned = detector == "learned"
    parameters = BOOSTING if learned else _ONE_TREE
    weights = _site_weights(examples, labels) if learned else None
    return fitted_trees(parameters, values, labels, names, weights)


def _features(
    detector: str, tables: list[PageTable], settings: Settings
) -> Iterator[tuple[int, dict[str, float]]]:
    settings = settings.replace(detector=detector)
    for table in candidates(tables, ()):
        if (table.is_leaf or detector == "learned") and (found := features_for(table, settings)):
            yield table.index, found.to_dict()


def _site_weights(examples: Sequence[DetectionExample], labels: Sequence[int]) -> list[float]:
    """A site's tables repeat its templates, so many of them say little more than a few."""
    groups = [(example.page.site, label) for example, label in zip(examples, labels, strict=True)]
    sizes = Counter(groups)
    return [2 * sizes[group] ** -0.65 for group in groups]
