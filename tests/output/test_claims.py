import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from tablejob import UsageError
from tablejob.errors import JobStopped
from tablejob.output import claims
from tablejob.output.claims import RunClaim, Scope, claimed
from tablejob.output.holders import Holder
from tablejob.output.ownership import CLAIMS, LOCKS
from tablejob.storage.opening import store_at
from tests.building import InProcessEngine, archive, metrics_in, results_in, run_extract
from tests.processes import wait_until


class EngineWith(InProcessEngine):
    """Does something else first, while its run holds its claim."""

    def __init__(self, action, cores=1):
        super().__init__(cores=cores)
        self.action = action

    def run(self, *arguments):
        self.action()
        super().run(*arguments)


@pytest.fixture
def inputs(tmp_path):
    (folder := tmp_path / "in").mkdir()
    for number in range(6):
        (folder / f"{number}.warc.gz").write_bytes(archive(f"Rye{number}"))
    run_extract(folder, tmp_path / "calm", InProcessEngine())
    return folder


@pytest.fixture
def elsewhere(monkeypatch):
    """Every claim looks as if it came from another machine."""
    monkeypatch.setattr(Holder, "is_on_this_machine", False)
    monkeypatch.setattr(claims, "_has_ended", lambda name, holder: holder.has_ended)


@pytest.mark.parametrize(
    "second", [{}, {"overwrite": True}, {"shard": "1/2", "max_nesting": 999}], ids=str
)
def test_a_second_run_of_the_same_inputs_or_with_other_settings_is_refused(
    inputs, tmp_path, second
):
    def start_another():
        with pytest.raises(UsageError, match=rf"Another run \(process {os.getpid()} on "):
            run_extract(inputs, tmp_path / "out", InProcessEngine(cores=4), **second)

    run_extract(inputs, tmp_path / "out", EngineWith(start_another), shard="0/2")
    run_extract(inputs, tmp_path / "out", InProcessEngine())
    assert results_in(tmp_path / "out") == results_in(tmp_path / "calm")


def test_shards_run_side_by_side_and_the_last_one_sums_up(inputs, tmp_path):
    def run_the_other():
        assert not run_extract(inputs, output, InProcessEngine(), shard="1/2")["finished"]

    assert run_extract(inputs, output := tmp_path / "out", EngineWith(run_the_other), shard="0/2")
    assert metrics_in(output)["finished"]
    assert results_in(output) == results_in(tmp_path / "calm")


def test_shards_that_share_the_unit_of_an_interrupted_run_take_turns(inputs, tmp_path, monkeypatch):
    output, is_waiting, outwait = tmp_path / "out", threading.Event(), RunClaim._outwait
    monkeypatch.setattr(RunClaim, "_outwait", lambda *given: is_waiting.set() or outwait(*given))
    with pytest.raises(SystemExit):
        run_extract(inputs, output, EngineWith(sys.exit))
    with ThreadPoolExecutor(2) as pool:
        engine = EngineWith(lambda: wait_until(is_waiting.is_set))
        runs = [pool.submit(run_extract, inputs, output, engine, shard=f"{n}/2") for n in (0, 1)]
        assert sorted(run.result()["finished"] for run in runs) == [False, True]
    assert results_in(output) == results_in(tmp_path / "calm")


def test_a_killed_runs_claim_does_not_block_its_resume_and_its_time_counts(inputs, tmp_path):
    script = (
        "import sys; from tablejob.output.claims import RunClaim, Scope\n"
        "from tablejob.storage.opening import store_at\n"
        "RunClaim(store_at(sys.argv[1])).take(Scope())"
    )
    subprocess.run([sys.executable, "-c", script, output := tmp_path / "out"], check=True)
    (left,) = (output / CLAIMS).iterdir()
    left.with_suffix(".beat").write_text("5000.0")
    metrics = run_extract(inputs, output, InProcessEngine())
    assert (metrics["finished"], metrics["seconds"]["wall"] > 5000) == (True, True)
    assert list((output / CLAIMS).iterdir()) == []


def test_a_holder_elsewhere_is_alive_while_it_is_heard_from(tmp_path, elsewhere, monkeypatch):
    monkeypatch.setattr(claims, "BEAT_SECONDS", 0.01)
    with claimed(store_at(tmp_path)), pytest.raises(UsageError, match="Another run"):
        RunClaim(store_at(tmp_path)).take(Scope())


def test_a_silent_holder_elsewhere_loses_its_claim_and_learns_it(tmp_path, elsewhere, monkeypatch):
    monkeypatch.setattr(claims, "BEAT_SECONDS", 0.01)
    monkeypatch.setattr(claims, "SILENCE_SECONDS", 0.1)
    cut_off = store_at(tmp_path)
    with claimed(cut_off) as first:
        cut_off.write = lambda name, data: None
        with claimed(store_at(tmp_path)), pytest.raises(JobStopped, match="has taken over"):
            wait_until(first.check)


@pytest.mark.parametrize("folder", [CLAIMS, LOCKS])
def test_of_many_at_once_one_holds_at_a_time_and_at_least_one_does(tmp_path, folder):
    start, inside, seen = threading.Barrier(6), [], []

    def contend(number):
        start.wait()
        with suppress(UsageError), claimed(store_at(tmp_path), folder=folder):
            inside.append(number)
            threading.Event().wait(0.02)
            seen.append(len(inside))
            inside.remove(number)

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(contend, range(6)))
    assert set(seen) == {1}
    assert folder == CLAIMS or len(seen) == 6
