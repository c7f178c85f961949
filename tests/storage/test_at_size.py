"""Requests and bytes, counted at the server. benchmarks/s3_requests.py does so at full size."""

import threading

import pytest

from benchmarks.s3_requests import measure
from tablejob.cli.summary import show_result
from tablejob.storage import several
from tablejob.storage.disk import DiskStore
from tablejob.storage.several import counting, in_order
from tests.building import InProcessEngine, archive, result_of

UNITS = 120


@pytest.mark.slow
@pytest.mark.spark
def test_commands_fetch_only_what_they_need():
    found = dict(measure(UNITS, tables_a_unit=250))
    assert found["first resume"]["others"] > UNITS
    assert found["resume"]["others"] < 10 and found["report's totals"]["others"] < 10
    assert found["filter"]["share"] < 0.05
    assert 0.95 < found["dedup"]["share"] < 1.2


def test_the_closing_summary_reads_no_file(tmp_path, monkeypatch, capsys):
    (tmp_path / "cut.warc.gz").write_bytes(archive("Rye", "Oats")[:-30])
    result = result_of(tmp_path / "cut.warc.gz", tmp_path / "out", InProcessEngine())
    for method in ("files", "read", "ranges"):
        monkeypatch.delattr(DiskStore, method)
    assert show_result(result) == 1
    assert "cut.warc.gz: damaged: The file ends inside" in capsys.readouterr().err


def test_several_files_are_worked_on_at_once_and_come_in_order():
    together = threading.Barrier(4, timeout=60)
    assert list(in_order(lambda item: (together.wait(), item)[1], range(8), 4)) == [*range(8)]


@pytest.mark.parametrize("is_long", [False, True])
def test_only_a_long_pass_shows_its_progress(monkeypatch, capsys, is_long):
    monkeypatch.setattr(several, "_SILENT_SECONDS", 0 if is_long else 600)
    list(counting(range(3), "Reading inputs/", quiet=False, total=3))
    assert ("Reading inputs/" in capsys.readouterr().err) == is_long
