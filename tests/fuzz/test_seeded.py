"""A short, seeded round of the fuzzer."""

import pytest

from tablejob.core.compiled import COMPILED
from tests.fuzz.comparing import comparing
from tests.fuzz.inputs import MAKERS
from tests.fuzz.outcomes import outcome

pytestmark = pytest.mark.skipif(not COMPILED, reason="nothing is compiled")
SEEDS = range(20)


@pytest.fixture(scope="module")
def fault_in():
    with comparing() as compare:
        yield compare


@pytest.mark.parametrize("kind", MAKERS)
def test_odd_input_gives_the_same_compiled_and_plain(kind, fault_in):
    for seed in SEEDS:
        assert fault_in(kind, MAKERS[kind](seed)) is None, seed


@pytest.mark.parametrize("kind", MAKERS)
def test_most_odd_input_gets_to_the_last_step(kind):
    last = "documents" if kind == "archive" else "tidy"
    outcomes = (outcome(kind, MAKERS[kind](seed)) for seed in SEEDS)
    assert sum(any(row.get(last) for row in rows) for rows in outcomes) > len(SEEDS) / 2
