"""Train the sheet model, the same every time: on labelled sheets and on composed ones."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

import numpy as np

from tablejob.errors import UsageError
from tablejob.sheets.row_cues import SHEET_ROW_FEATURES
from tablejob.training.crf_fitting import fitted_crf
from tablejob.training.sheets.composing import composed_sheets, undressed
from tablejob.training.sheets.examples import Examples, examples_of
from tablejob.training.sheets.labelled import LabelledSheet
from tablejob.training.sheets.pieces import Piece, pieces_of
from tablejob.training.trees import fitted_trees

_COMPOSED_PER_SHEET = 4
_BOOSTING = {
    "objective": "binary",
    "learning_rate": 0.12,
    "max_depth": 7,
    "num_leaves": 40,
    "min_data_in_leaf": 10,
    "lambda_l2": 3,
    "max_bin": 31,
    "feature_fraction": 0.2,
    "extra_trees": True,
    "bin_construct_sample_cnt": 20_000,
}
_TREES = {"row cuts": 250, "column cuts": 200, "cell in table": 60, "cell is header": 60}


def pieces_by_site(sheets: Iterable[LabelledSheet]) -> list[list[Piece]]:
    by_site: dict[str, list[Piece]] = defaultdict(list)
    for labelled in sheets:
        by_site[labelled.site] += [piece for piece in pieces_of(labelled) if piece.width > 1]
    # A site with a handful of tables is drawn from less often than the others.
    return [some for some in by_site.values() for _ in range(min(len(some), 16).bit_length())]


def training_examples(
    sheets: Sequence[LabelledSheet], from_pages: Sequence[Piece], seed: int
) -> Examples:
    """From each sheet as it is and as CSV, and from composed ones, a third of them of pages."""
    sources: list[Sequence[Piece]] = list(pieces_by_site(sheets))
    if not sources:
        raise UsageError("There is no labelled table of two columns to train on.")
    sources += [from_pages] * (len(sources) // 2 if from_pages else 0)
    composed = composed_sheets(sources, _COMPOSED_PER_SHEET * max(len(sheets), 20), f"train {seed}")
    return examples_of(chain(sheets, map(undressed, sheets), composed), seed)


def fit(parts: Sequence[Examples], trained_on: Sequence[str] = ()) -> dict[str, Any]:
    """The content of a model file."""
    trees = {name: fit_trees(name, parts) for name in _TREES}
    return {**trees, "row roles": fit_rows(parts), "trained_on": sorted(trained_on)}


def fit_rows(parts: Sequence[Examples]) -> dict[str, Any]:
    rows = chain.from_iterable(part.rows for part in parts)
    return fitted_crf(rows, SHEET_ROW_FEATURES, l1=0.1, l2=3, iterations=60)


def fit_trees(name: str, parts: Sequence[Examples]) -> dict[str, Any]:
    features, truths = zip(*(pair for part in parts for pair in part.answers[name]), strict=True)
    values, parameters = [f.values for f in features], {**_BOOSTING, "num_iterations": _TREES[name]}
    return fitted_trees(
        parameters, np.concatenate(values), np.concatenate(truths), features[0].names
    )
