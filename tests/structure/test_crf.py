import json
from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablejob.errors import UsageError
from tablejob.structure.binning import logarithmic_bin
from tablejob.structure.crf import Crf


def items(*names):
    return [(frozenset([name]),) if name else () for name in names]


def test_an_item_is_told_by_its_neighbour():
    examples = [(items("a", "same"), ["A", "A"]), (items("b: ü\n", "same"), ["B", "B"])] * 5
    crf = Crf.from_content(json.loads(json.dumps(Crf.train(examples).to_content())))
    assert crf.predict(items("a", "same")) == ["A", "A"]
    assert crf.predict(items("b: ü\n", None, "same", "unknown"), blank="-") == ["B", "-", "B", "B"]


def test_items_without_a_label_teach_nothing():
    crf = Crf.train([(items("a", "unlabelled", "b"), ["A", None, "B"])] * 5)
    assert set(crf.to_content()["weights"]) == {"a", "b"}


def test_training_needs_a_label():
    with pytest.raises(UsageError, match="no labelled row"):
        Crf.train([(items("a"), [None])])


TRIPLE = st.lists(st.integers(-9000, 9000), min_size=3, max_size=3)


@given(st.lists(TRIPLE, min_size=1, max_size=5), st.lists(TRIPLE, min_size=3, max_size=3))
def test_no_path_scores_more_than_the_predicted_one(scores, transitions):
    def total(path):
        own = sum(score[label] for score, label in zip(scores, path, strict=True))
        return own + sum(transitions[before][after] for before, after in pairwise(path))

    weights = {str(number): score for number, score in enumerate(scores)}
    path = list(map(int, Crf("012", weights, transitions).predict(items(*weights))))
    assert total(path) == max(map(total, product(range(3), repeat=len(scores))))


def test_counts_are_binned_as_adelfio_and_samet_do():
    bins = [logarithmic_bin(count, 8) for count in range(9)]
    assert bins == ["0/3", "1/3", "2/3", "2/3", "3/3", "-2/3", "-2/3", "-1/3", "-0/3"]
