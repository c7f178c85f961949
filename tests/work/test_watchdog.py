import os
import random
import signal
import subprocess
import sys
import threading

import psutil
import pytest

from tablejob.errors import Refused, UsageError
from tablejob.work.watchdog import run_watched
from tests.building import archive, gzipped, response, rows_in, run_extract, table_html
from tests.processes import has_ended, wait_until

ENDLESS = "<div>" * 300_000 + table_html([["a"]])
# Put on the child's path, this makes the real parser bring the process down on a marked page.
CRASHING_PARSER = """
import ctypes, selectolax.lexbor as lexbor
real = lexbor.LexborHTMLParser
def parse(markup, **options):
    if b"CRASH" in markup:
        ctypes.string_at(0)
    if b"BUG" in markup:
        raise KeyError("a bug")
    return real(markup, **options)
lexbor.LexborHTMLParser = parse
"""


def pid(guard):
    return os.getpid()


def fail(error, guard):
    raise error


def die_once(note, guard):
    guard.start(1)
    if not note.exists():
        note.touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return "read"


def die_outside_any_page(guard):
    os._exit(3)


def hoard(guard):
    try:
        guard.start(1, seconds=60, memory=400 << 20)
    except Refused as error:
        return error.reason
    held = b"x" * (500 << 20)
    threading.Event().wait(60)
    return len(held)


def doze(seconds, limit, guard):
    try:
        guard.start(1, seconds=limit)
    except Refused as error:
        return error.reason
    threading.Event().wait(seconds)
    return "woke"


def between_good_pages(tmp_path, *bad, **changes):
    pages = gzipped(*(response(page, f"http://bad.example/{n}") for n, page in enumerate(bad)))
    (tmp_path / "in.warc.gz").write_bytes(archive("Rye") + pages + archive("Oats"))
    counts = run_extract(tmp_path / "in.warc.gz", tmp_path / "out", **changes)["counts"]
    assert [row["cells"][1][0] for row in rows_in(tmp_path / "out")] == ["Rye", "Oats"]
    assert (counts["pages"], counts["errors"], counts["inputs_done"]) == (len(bad) + 2, len(bad), 1)
    return [(row["url"][-1], row["reason"]) for row in rows_in(tmp_path / "out", "errors")]


def test_the_child_is_another_process_and_lives_on_between_calls():
    assert os.getpid() != run_watched(pid) == run_watched(pid)


def test_a_child_that_was_killed_while_idle_is_replaced():
    os.kill(first := run_watched(pid), signal.SIGKILL)
    assert run_watched(pid) != first


def test_errors_come_back_from_the_child():
    with pytest.raises(UsageError, match="wrong"):
        run_watched(fail, UsageError("wrong"))
    with pytest.raises(RuntimeError, match="KeyError"):
        run_watched(fail, KeyError())


def test_one_kill_from_outside_costs_no_page(tmp_path):
    assert run_watched(die_once, tmp_path / "died") == "read"


def test_a_child_that_always_dies_is_given_up_on():
    with pytest.raises(RuntimeError, match="exit status 3"):
        run_watched(die_outside_any_page)


def test_a_page_that_takes_too_much_memory_is_refused():
    assert run_watched(hoard) == "too-much-memory"


def test_the_limit_counts_cpu_time_with_a_far_limit_of_the_clock_behind_it():
    assert run_watched(doze, 1, 0.4) == "woke"
    assert run_watched(doze, 600, 0.01) == "too-slow"


@pytest.mark.slow
def test_slow_pages_cost_one_download_and_every_attempt_is_counted(server, tmp_path):
    # More than is read ahead, so that each slow page interrupts the download.
    letters = random.Random(0).randbytes(2_500_000).hex().encode()
    noise = gzipped(response(b"<!-- <table> --><p>" + letters))
    slow = [response(ENDLESS, f"http://bad.example/{number}") for number in range(4)]
    data = server.files["/a.warc.gz"] = noise.join(map(gzipped, slow)) + archive("Rye")
    output = tmp_path / "out"
    metrics = run_extract(f"{server.url}/a.warc.gz", output, max_page_seconds=1.0)
    assert (metrics["error_reasons"], len(rows_in(output))) == ({"too-slow": 4}, 1)
    assert metrics["seconds"]["task_cpu"] > 4
    starts = [int((headers["Range"] or "bytes=0-")[6:-1]) for _, headers in server.requests]
    assert starts == sorted(set(starts)) and starts[-1] > len(data) / 2


def test_a_page_that_hangs_the_parser_is_an_error_row(tmp_path):
    assert between_good_pages(tmp_path, ENDLESS, max_page_seconds=2.0) == [("0", "too-slow")]


def test_pages_past_the_limits_of_size_nesting_and_slots_are_error_rows(tmp_path):
    giant, nested = "<table>" + " " * (33 << 20), "<table><tr><td>" * 20_000
    spans = "<table>" + "<tr><td colspan=1000 rowspan=65534>x" * 3000
    reasons = between_good_pages(tmp_path, giant, nested, spans)
    assert reasons == [("0", "too-large"), ("1", "too-deep"), ("2", "too-many-slots")]


def test_a_page_that_crashes_the_parser_or_meets_a_bug_is_an_error_row(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(CRASHING_PARSER)
    monkeypatch.syspath_prepend(tmp_path)
    os.kill(run_watched(pid), signal.SIGKILL)
    try:
        reasons = between_good_pages(tmp_path, "<table>CRASH", "<table>BUG")
    finally:
        os.kill(run_watched(pid), signal.SIGKILL)
    assert reasons == [("0", "crash"), ("1", "internal-error")]


def test_a_busy_child_ends_with_its_parent():
    script = (
        "import pyarrow as pa; from tablejob import Settings\n"
        "from tablejob.work.judging import judge_batch\n"
        "from tablejob.work.watchdog import run_watched\n"
        "run_watched(judge_batch, pa.array(['<p>']), None, Settings())\n"
        "endless = pa.array(['<table><td>' + '<div>' * 900_000])\n"
        "print(flush=True)\n"
        "run_watched(judge_batch, endless, None, Settings(max_page_seconds=900))"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as parent:
        parent.stdout.readline()
        (child,) = psutil.Process(parent.pid).children()
        busy = sum(child.cpu_times()[:2]) + 0.3
        wait_until(lambda: sum(child.cpu_times()[:2]) > busy)
        parent.kill()
    wait_until(lambda: has_ended(child))
