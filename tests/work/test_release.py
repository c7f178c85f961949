"""What the first release stored opens and resumes, and stays in its format."""

import shutil
from pathlib import Path

import duckdb
import pyarrow.parquet as pq
import pytest

from tablejob import UsageError, __version__, read_corpus
from tablejob.output.schema import FOLDERS
from tablejob.work import finding
from tests.building import ROOT, SAMPLE, SerialEngine, archive, metrics_in, rows_in, run_extract
from tests.corpus.corpora import change_metrics

RELEASE = ROOT / "tests" / "release"
CRAWL = RELEASE / "interrupted" / "crawl"


@pytest.fixture(autouse=True)
def inputs_where_the_release_found_them(monkeypatch):
    find = finding.find_inputs

    def moved(*arguments):
        found, skipped = find(*arguments)
        return [i._replace(source=f"/srv/crawl/{Path(i.source).name}") for i in found], skipped

    monkeypatch.setattr(finding, "find_inputs", moved)


@pytest.fixture
def finished(tmp_path):
    return shutil.copytree(RELEASE / "output", tmp_path / "finished")


@pytest.fixture
def interrupted(tmp_path):
    return shutil.copytree(RELEASE / "interrupted" / "output", tmp_path / "interrupted")


def found_in(output):
    errors = [row["reason"] for row in rows_in(output, "errors")]
    return [row["table_id"] for row in rows_in(output)], errors, metrics_in(output)["counts"]


def assert_is_of_format_1(output):
    assert metrics_in(output)["format_version"] == 1
    for folder in FOLDERS:
        schema = pq.read_schema(RELEASE / "output" / folder / "empty.parquet")
        assert all(pq.read_schema(file) == schema for file in (output / folder).iterdir())
        found = duckdb.sql(f"select count(*) from '{output}/{folder}/*.parquet'").fetchall()
        assert found == [(len(rows_in(output, folder)),)]


@pytest.mark.parametrize("has_plans", [True, False])
def test_a_finished_output_takes_more_inputs_in_its_own_format(finished, tmp_path, has_plans):
    before = rows_in(finished)
    if not has_plans:
        shutil.rmtree(finished / "_work")
    (tmp_path / "z.warc.gz").write_bytes(archive("Teff"))
    run_extract([SAMPLE, tmp_path / "z.warc.gz"], finished, engine := SerialEngine(), keep="all")
    assert [task.unit.sources for task in engine.tasks] == [("/srv/crawl/z.warc.gz",)]
    assert rows_in(finished)[:-1] == before
    assert_is_of_format_1(finished)


@pytest.mark.parametrize(("limit", "read"), [(1000, "bdd"), (9000, "bcdd")])
def test_an_interrupted_output_ends_as_an_undisturbed_one(interrupted, tmp_path, limit, read):
    engine = SerialEngine()
    assert run_extract(CRAWL, interrupted, engine, max_document_bytes=limit)["finished"]
    run_extract(CRAWL, tmp_path / "calm", max_document_bytes=limit)
    assert "".join(sorted(i.source[-9] for task in engine.tasks for i in task.inputs)) == read
    assert found_in(interrupted) == found_in(tmp_path / "calm")
    assert_is_of_format_1(interrupted)


def test_a_limit_that_one_run_raised_still_brings_back_what_the_release_refused(interrupted):
    run_extract(CRAWL / "d.warc.gz", interrupted)
    assert "too-large" not in run_extract(CRAWL, interrupted)["error_reasons"]


def test_newer_shipped_models_go_on_and_every_writer_is_listed(interrupted):
    old = {"product_version": "0.0.9", "models": {"detector": "0"}}
    change_metrics(interrupted, **old)
    metrics = run_extract(CRAWL, interrupted)
    listed = [{name: writer[name] for name in old} for writer in metrics["written_by"]]
    assert listed == [old, {"product_version": __version__, "models": metrics["models"]}]


def test_a_users_model_must_stay_the_same(interrupted):
    settings = {**metrics_in(interrupted)["settings"], "detector_model": "mine.json.gz"}
    change_metrics(interrupted, settings=settings, models={"detector": "0"})
    with pytest.raises(UsageError, match="with another detector model"):
        run_extract(CRAWL, interrupted)


def test_a_setting_that_the_release_lacked_had_its_default(interrupted):
    settings = metrics_in(interrupted)["settings"]
    del settings["min_score"]
    change_metrics(interrupted, settings=settings)
    with pytest.raises(UsageError, match=r"with min_score = 0\.5, not 0\.9"):
        run_extract(CRAWL, interrupted, min_score=0.9)
    assert run_extract(CRAWL, interrupted)["finished"]


def test_overwrite_starts_afresh_in_the_newest_format(interrupted):
    assert run_extract(CRAWL / "a.warc.gz", interrupted, overwrite=True)["format_version"] == 2
    assert [row["product_version"] for row in rows_in(interrupted, "inputs")] == [__version__]
    assert len(rows_in(interrupted)) == 2


def test_it_is_read_exported_and_reported_on(finished, cli, tmp_path):
    assert len(list(read_corpus(finished))) == 9
    for form in ("csv", "jsonl"):
        assert "9 tables" in cli("export", finished, "-o", tmp_path / form, "--format", form)[1]
    assert cli("report", finished, "-o", tmp_path / "report.html")[0] == 0


@pytest.mark.slow
def test_dedup_takes_both_formats_at_once(finished, spark, cli, tmp_path):
    run_extract(CRAWL / "a.warc.gz", tmp_path / "new")
    assert cli("dedup", finished, tmp_path / "new", "-o", out := tmp_path / "out")[0] == 0
    assert metrics_in(out)["format_version"] == 2
    assert sum(row["copies"] for row in rows_in(out)) == 9 + 2
    assert [row["product_version"] for row in rows_in(out, "inputs")] == [__version__, None]
    assert pq.read_table(out / "tables").schema == FOLDERS["tables"]


@pytest.mark.slow
def test_it_is_scored_again(finished, spark, tmp_path):
    from tablejob import Settings
    from tablejob.spark.staged import score

    result = score([str(finished)], str(tmp_path / "out"), Settings(detector="all"), False)
    assert result.metrics["counts"]["genuine_tables"] == len(rows_in(tmp_path / "out")) == 12
