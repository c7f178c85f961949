import re
import subprocess

import pytest

from tests.building import SAMPLE, archive, metrics_in, results_in, rows_in, run_extract
from tests.processes import TABLEJOB, environment


def test_the_job_on_spark_writes_the_tables_and_sums_up(spark, cli, tmp_path):
    status, out, _ = cli(
        "extract", SAMPLE, "--output", tmp_path / "spark", "--detector", "rl+cs+dg"
    )
    run_extract(SAMPLE, tmp_path / "serial", detector="rl+cs+dg")
    assert status == 0
    for words in ("1 input, 8 pages", "14 tables", "9 genuine tables", "pages a second", "/spark"):
        assert words in out
    assert results_in(tmp_path / "spark") == results_in(tmp_path / "serial")
    texts = {text for row in rows_in(tmp_path / "spark") for line in row["cells"] for text in line}
    assert {"£4.50", "1.249,00 €", "Октябрь", "深蒸し煎茶"} <= texts


def test_flags_reach_the_tasks(spark, cli, tmp_path):
    flags = ("--keep", "all", "--no-html", "--no-structure", "--set", "min_row_ratio=3.5")
    assert cli("extract", SAMPLE, "-o", tmp_path, "--detector", "rl", *flags)[0] == 0
    rows = rows_in(tmp_path)
    assert {(row["html"], row["row_roles"], row["detector"]) for row in rows} == {
        (None, None, "rl")
    }
    assert {(row["genuine"], row["row_ratio"] > 3.5) for row in rows} == {
        (True, True),
        (False, False),
    }


def test_bad_inputs_are_named_with_their_cause_and_all_else_is_written(spark, cli, tmp_path):
    (tmp_path / "good.warc.gz").write_bytes(archive("Rye"))
    (tmp_path / "cut.warc.gz").write_bytes(archive("Oats", "Spelt")[:-40])
    (tmp_path / "photo.warc").write_bytes(b"\x89PNG\r\n\x1a\n\0\0")
    status, _, err = cli("extract", tmp_path / "*.warc*", "-o", tmp_path / "out", "--quiet")
    assert status == 1
    assert "cut.warc.gz: damaged: The file ends inside a gzip member." in err
    assert "photo.warc: failed: The file is no " in err
    assert len(rows_in(tmp_path / "out")) == 2


def test_no_more_downloads_run_at_once_than_the_cap(spark, cli, server, tmp_path):
    server.files, server.delay = {f"/{n}.warc.gz": archive(f"Rye {n}") for n in range(4)}, 0.5
    urls = [server.url + path for path in server.files]
    assert cli("extract", *urls, "-o", tmp_path, "--set", "max_downloads=1")[0] == 0
    assert (server.most_open, len(server.requests), len(rows_in(tmp_path))) == (1, 4, 4)


def test_forbidden_stops_a_crawl_and_the_same_command_goes_on(spark, cli, server, tmp_path):
    server.files = {f"/{n}.warc.gz": archive(f"Rye {n}") for n in range(12)}
    server.delay = 0.1
    server.faults.update({path: [403] for path in list(server.files)[1:]})
    server.files["/crawl-data/CC-MAIN-2025-47/warc.paths.gz"] = "\n".join(
        path[1:] for path in server.files
    ).encode()
    command = ("extract", "CC-MAIN-2025-47", "--base-url", server.url, "-o", tmp_path, "-q")
    status, _, err = cli(*command)
    assert (status, err.count("\n"), "403 Forbidden" in err) == (1, 1, True)
    assert len(server.requests) < 13  # fewer than the listing and every file
    server.faults.clear()
    assert cli(*command)[0] == 0
    assert metrics_in(tmp_path)["counts"]["genuine_tables"] == 12


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.warc.gz"], "no file or folder absent.warc.gz"),
        (["*.warc.gz"], "No file matches"),
        ([SAMPLE, "--detector", "best"], "no detector 'best'"),
        ([SAMPLE, "--keep", "some"], "keep must be"),
        ([SAMPLE, "--config", "absent.toml"], "Cannot read the settings file"),
        ([SAMPLE, "--set", "max_slots"], "NAME=VALUE"),
        ([SAMPLE, "--shard", "2"], "must be I/N"),
    ],
)
def test_a_wrong_call_is_one_sentence_and_does_nothing(
    cli, tmp_path, monkeypatch, arguments, message
):
    monkeypatch.chdir(tmp_path)
    status, out, err = cli("extract", *arguments, "--output", "out")
    assert (status, out, err.count("\n"), message in err) == (2, "", 1, True)
    assert list(tmp_path.iterdir()) == []


def test_an_output_that_cannot_be_written_is_a_wrong_call(spark, cli, tmp_path):
    (tmp_path / "file").touch()
    status, _, err = cli("extract", SAMPLE, "--output", tmp_path / "file" / "out")
    assert (status, err.count("\n")) == (2, 1)
    assert re.match(rf"tablejob: Cannot write to {tmp_path}/file/out: .*Not a directory", err)


def call(*arguments, **changes):
    command = [*TABLEJOB, *map(str, arguments)]
    return subprocess.run(command, env=environment(**changes), capture_output=True, text=True)


@pytest.mark.parametrize("home", [None, "/absent"])
def test_without_java_the_job_says_so_and_inspect_still_works(tmp_path, home):
    ended = call("extract", SAMPLE, "-o", tmp_path / "out", PATH=tmp_path, JAVA_HOME=home)
    assert (ended.returncode, ended.stderr.count("\n")) == (2, 1)
    assert "needs Java 17" in ended.stderr
    assert not (tmp_path / "out").exists()
    shown = call("inspect", SAMPLE, "--detector", "rl+cs+dg", PATH=tmp_path, JAVA_HOME=home)
    assert shown.returncode == 0
    assert all(words in shown.stdout for words in ("rejected (low-row-ratio)", "row ratio 4.00"))


@pytest.mark.slow
@pytest.mark.spark
def test_a_master_that_is_none_is_one_sentence(tmp_path):
    ended = call("extract", SAMPLE, "-o", tmp_path / "out", "--master", "nonsense")
    assert (ended.returncode, ended.stderr.count("\n")) == (2, 1)
    assert "Spark did not start: Master must" in ended.stderr
