import random

import pytest

from tablejob.corpus import minhash
from tablejob.corpus.minhash import Banding
from tablejob.corpus.similarity import row_hashes
from tablejob.table import Span
from tests.corpus.corpora import ledger, table


def similarity(first, second, **columns):
    one, other = (set(row_hashes(table("", c, **columns).to_row())) for c in (first, second))
    return len(one & other) / len(one | other)


def test_one_changed_cell_in_forty_rows_leaves_the_rest_shared():
    changed = ledger(range(40))
    changed[17][1] = "n/a"
    assert similarity(ledger(range(40)), changed) == 39 / 41


def test_the_header_counts_for_nothing():
    assert similarity(ledger(range(3)), ledger(range(3, 6))) == 0
    assert similarity(ledger(range(3)), ledger(range(3), ("Posten", "Betrag"))) == 1


def test_only_rows_with_the_role_of_data_count():
    around = [["Stock", ""], ["Hall", "Hall"], ["Item", "Amount"], ["Source: us", ""]]
    first, second = (around + ledger(numbers)[1:] for numbers in ([1, 2, 3], [4, 5, 6]))
    assert similarity(first, second, row_roles=list("NHHNDDD")) == 0


def test_without_roles_spans_tell_a_header_of_several_rows():
    first, second = ([["Stock", "Stock"], *ledger(n)] for n in ([1, 2, 3], [4, 5, 6]))
    assert similarity(first, second, spans=[Span(0, 0, 1, 2)]) == 0


def test_case_spaces_width_blank_rows_and_order_make_no_difference():
    other = [["Item", "Amount"], ["ITEM3", "２１"], ["", ""], ["item  1", "7"], ["Item 2", "14"]]
    assert similarity(ledger([1, 2, 3]), other) == 1


def test_the_column_of_a_cell_makes_a_difference():
    left, right = (
        [["", "A", "B"]] + [[row, *ticks] for row in "xyz"] for ticks in (["✓", ""], ["", "✓"])
    )
    assert similarity(left, right) == 0


def test_tables_of_a_row_or_two_must_agree_in_their_headers_as_well():
    assert similarity([["Goals"], ["None"]], [["Debts"], ["None"]]) == 0
    assert similarity([["Goals"], ["None"]], [["GOALS"], ["none"]]) == 1


def test_repeated_filler_rows_do_not_make_tables_alike():
    filler = [["-", "-"]] * 50
    assert similarity(ledger([1, 2]) + filler, ledger([3, 4]) + filler) == 1 / 5


@pytest.mark.parametrize("cells", [[], [[]], [["", ""]]])
def test_a_table_without_text_still_has_a_hash(cells):
    assert len(row_hashes(table("blank", cells).to_row())) == 1


def share_of_candidates(banding, shared, own, trials=500):
    draw = random.Random(1)
    met = 0
    for _ in range(trials):
        hashes = [draw.getrandbits(64) - 2**63 for _ in range(shared + 2 * own)]
        first, second = hashes[: shared + own], hashes[own:]
        met += bool(set(banding.buckets(first)) & set(banding.buckets(second)))
    return met / trials


@pytest.mark.parametrize(("shared", "own"), [(2, 9), (2, 1), (14, 3), (18, 1), (5, 0)])
def test_pairs_at_the_threshold_share_a_bucket(shared, own):
    banding = Banding.for_threshold(shared / (shared + 2 * own))
    assert share_of_candidates(banding, shared, own) >= 0.985


def test_unlike_pairs_seldom_share_a_bucket():
    assert share_of_candidates(Banding.for_threshold(0.7), shared=2, own=9) < 0.01


def test_a_long_table_is_hashed_in_pieces_to_the_same_buckets(monkeypatch):
    banding, hashes = Banding.for_threshold(0.7), list(range(-50, 50))
    whole = banding.buckets(hashes).tolist()
    monkeypatch.setattr(minhash, "_HASHES_AT_ONCE", 7)
    assert banding.buckets(hashes).tolist() == whole
