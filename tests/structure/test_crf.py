from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablejob.errors import UsageError
from tablejob.structure.binning import logarithmic_bin
from tablejob.structure.choices import BINS
from tablejob.structure.crf import Crf
from tablejob.structure.feature_space import Chain, FeatureSpace
from tablejob.training.crf_fitting import fitted_crf

NAMES = ["a", "b", "b: ü\n", "same", "unseen", *"01234"]
SPACE = FeatureSpace()
FAMILY = SPACE.family("{}", NAMES)


def chain_of(*names):
    chain = Chain(len(names))
    for name in names:
        if name:
            chain.add(FAMILY, NAMES.index(name))
        chain.end_item()
    return chain


def fitted(*examples):
    return fitted_crf([(chain_of(*names).items(), labels) for names, labels in examples] * 5, SPACE)


def test_an_item_is_told_by_its_neighbour():
    crf = Crf(fitted((["a", "same"], "AA"), (["b: ü\n", "same"], "BB")), SPACE)
    assert crf.predict(chain_of("a", "same")) == ["A", "A"]
    assert crf.predict(chain_of("b: ü\n", None, "same", "unseen"), "-") == ["B", "-", "B", "B"]


def test_items_without_a_label_teach_nothing():
    assert set(fitted((["a", "unseen", "b"], ["A", None, "B"]))["weights"]) == {"a", "b"}


def test_training_needs_a_label():
    with pytest.raises(UsageError, match="no labelled row"):
        fitted((["a"], [None]))


def test_a_weight_for_a_feature_that_cannot_be_produced_is_refused_by_name():
    with pytest.raises(ValueError, match="no feature 'mood'"):
        Crf({"labels": ["A"], "weights": {"mood": [1]}, "transitions": [[0]]}, SPACE)


TRIPLE = st.lists(st.integers(-9000, 9000), min_size=3, max_size=3)


@given(st.lists(TRIPLE, min_size=1, max_size=5), st.lists(TRIPLE, min_size=3, max_size=3))
def test_no_path_scores_more_than_the_predicted_one(scores, transitions):
    def total(path):
        own = sum(score[label] for score, label in zip(scores, path, strict=True))
        return own + sum(transitions[before][after] for before, after in pairwise(path))

    weights = {str(number): score for number, score in enumerate(scores)}
    crf = Crf({"labels": "012", "weights": weights, "transitions": transitions}, SPACE)
    path = list(map(int, crf.predict(chain_of(*weights))))
    assert total(path) == max(map(total, product(range(3), repeat=len(scores))))


def test_counts_are_binned_as_adelfio_and_samet_do():
    bins = [BINS[logarithmic_bin(count, 8)] for count in range(9)]
    assert bins == ["0/3", "1/3", "2/3", "2/3", "3/3", "-2/3", "-2/3", "-1/3", "-0/3"]
