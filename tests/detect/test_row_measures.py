import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablejob.detect.layout_features import layout_features
from tablejob.detect.repeated_groups import LONGEST_PERIOD, has_repeated_group
from tablejob.detect.row_distance import character_distance, tag_distance, tree_distance
from tablejob.detect.row_ratio import row_ratio
from tablejob.detect.simple_matching import rows_match, smallest_distance
from tablejob.detect.tree_matching import matching_size
from tablejob.detect.verdict import RowScores
from tablejob.settings import Settings
from tests.detect.judging import rows_of, table, tables_in

PLAIN = ["a"]
RICH = ["<b><i>a</i></b>", "<u>b</u>", "<s>c</s>"]
TREES = st.recursive(
    st.tuples(st.sampled_from("ab"), st.just([])),
    lambda inner: st.tuples(st.sampled_from("ab"), st.lists(inner, max_size=4)),
    max_leaves=12,
)


def listed(*rows):
    markup, numbers = rows_of(*rows)
    return markup, numbers.to_list()


def pair_of(first, second):
    markup, numbers = listed(first, second)
    return markup, *numbers


@pytest.mark.parametrize(
    ("rows", "ratio"),
    [
        ([["one", "two"], ["six", "ten"]], 2.0),
        ([["one", "22"], ["six", "ten"]], 1.5),
        ([["one", "two"], ["", ""], ["ab", ""]], 2.0),
        ([["one", "two"], ["a", "", "b"]], 1.0),
        ([["one", '<img alt="picture">']], 1.0),
        (["<tr><td colspan=4>one"], 1.0),
        ([["a"]], 0.0),
        ([], 0.0),
    ],
)
def test_row_ratio_is_cells_over_rows_with_three_characters(rows, ratio):
    assert row_ratio(*rows_of(*rows), 3) == ratio


def test_the_length_that_counts_is_a_setting():
    assert row_ratio(*rows_of(["1", "2"], ["3", "4"]), 1) == 2.0


def test_dg_counts_tags_dc_characters_and_dt_nodes():
    rows = pair_of(["<b>a</b>", "b"], ["<span>a</span>", "b"])
    assert tag_distance(*rows) == 1 / 4
    assert character_distance(*rows) == 4 / 10
    assert tree_distance(*rows) == 1 / 4


def test_only_dt_sees_how_elements_nest():
    rows = pair_of(["<b><i>a</i></b>"], ["<b>a</b><i>b</i>"])
    assert (tag_distance(*rows), character_distance(*rows), tree_distance(*rows)) == (0, 0, 1 / 4)


@pytest.mark.parametrize("distance", [tag_distance, character_distance, tree_distance])
def test_text_scripts_comments_and_rules_are_no_part_of_a_row(distance):
    assert distance(*pair_of(["a"], ["other<script>x</script><!-- c --><hr><style></style>"])) == 0


def written(tree):
    return f"<x-{tree[0]}>{''.join(map(written, tree[1]))}</x-{tree[0]}>"


def textbook_matching(left, right):
    if left[0] != right[0]:
        return 0
    best = [[0] * (len(right[1]) + 1) for _ in range(len(left[1]) + 1)]
    for i, a in enumerate(left[1]):
        for j, b in enumerate(right[1]):
            paired = best[i][j] + textbook_matching(a, b)
            best[i + 1][j + 1] = max(best[i][j + 1], best[i + 1][j], paired)
    return 1 + best[-1][-1]


@given(TREES, TREES)
def test_tree_matching_agrees_with_the_textbook_recursion(left, right):
    rows = pair_of([written(left)], [written(right)])
    assert matching_size(*rows) == 2 + textbook_matching(left, right)


def test_tree_matching_takes_cells_nested_deeper_than_the_stack():
    rows = pair_of(["<span>" * 3000 + "<b>a"], ["<span>" * 3000 + "<i>a"])
    assert matching_size(*rows) == 3002


def test_simple_matching_compares_adjacent_rows_only():
    assert smallest_distance(*rows_of(PLAIN, RICH, PLAIN), tag_distance) == 0.75
    assert smallest_distance(*rows_of(RICH, PLAIN, PLAIN), tag_distance) == 0
    assert smallest_distance(*rows_of(PLAIN), tag_distance) is None


def test_rows_match_up_to_and_with_the_limit():
    assert [rows_match(each, 0.5) for each in (0.0, 0.5, 0.51, None)] == [True, True, False, False]


def test_ca_finds_records_of_several_rows_that_come_three_times():
    assert has_repeated_group(*listed(*[PLAIN, RICH] * 3), 0.5)
    assert not has_repeated_group(*listed(*[PLAIN, RICH] * 2, PLAIN), 0.5)


def test_ca_compares_a_number_of_pairs_that_is_linear_in_the_rows(monkeypatch):
    compared = []
    monkeypatch.setattr(
        "tablejob.detect.repeated_groups.tree_distance", lambda *pair: compared.append(pair) or 1
    )
    assert not has_repeated_group(*listed(*[PLAIN] * 500), 0.5)
    assert 500 < len(compared) <= 500 * LONGEST_PERIOD


def test_the_layout_features_are_those_of_wang_and_hu():
    [found], settings = (
        tables_in(table(["aaa", "bbbbbbbbb"], ["ccc", "ddddddddd"], ["eee"])),
        Settings(),
    )
    assert layout_features(found, RowScores(found, settings), settings).to_dict() == pytest.approx(
        {
            "rl+cs+dg": 1,
            "cells_a_row": 5 / 3,
            "cells_a_row_deviation": 2**0.5 / 3,
            "cells_a_column": 2.5,
            "cells_a_column_deviation": 0.5,
            "length": 5.4,
            "length_deviation": 8.64**0.5,
            "length_consistency": 0.5,
        }
    )
