"""What the release wrote opens in every command on a corpus, also with the later flags."""

import csv
import json

import pyarrow.parquet as pq
import pytest

from tablejob import UsageError, read_corpus
from tests.building import ROOT, SAMPLE, archive, metrics_in, rows_in, run_extract

OLD = ROOT / "tests" / "release" / "output"
GENUINE = [row for row in rows_in(OLD) if row["genuine"]]
MANIFEST = ["format_version", "product_version", "job", "format", "corpus", "filters"]
INDEX = (
    "file table_id title kind language n_rows n_cols genuine score copies url host fetched_at "
    "robots source table_index sheet cell_range header_rows"
)


@pytest.mark.parametrize(("form", "files"), [("csv", "csv index.csv"), ("jsonl", "tables.jsonl")])
def test_under_its_flags_an_export_keeps_its_shape(cli, tmp_path, form, files):
    assert cli("export", OLD, "-o", tmp_path, "--format", form)[0] == 0
    assert {path.name for path in tmp_path.iterdir()} == {"export.json", *files.split()}
    manifest = json.loads((tmp_path / "export.json").read_text())
    assert list(manifest) == [*MANIFEST, "finished", "tables"] and manifest["format_version"] == 1
    with (tmp_path / files.split()[-1]).open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file) if form == "csv" else map(json.loads, file))
    assert [row["table_id"] for row in rows] == [row["table_id"] for row in GENUINE]
    assert list(rows[0]) == (INDEX.split() if form == "csv" else list(GENUINE[0]))


def test_a_data_set_has_the_tidy_view_and_the_signals_worked_out(cli, tmp_path):
    flags = "--split train=1,test=1 --max-per-host 9 --sample 99 --max-empty-share 1"
    assert cli("export", OLD, "-o", tmp_path, "--format", "parquet", *flags.split())[0] == 0
    rows = {row["table_id"]: row for row in pq.read_table(tmp_path / "data").to_pylist()}
    assert len(rows) == len(GENUINE)
    for table in read_corpus(OLD):
        row = rows[table.table_id]
        assert row["tidy"]["texts"] == table.tidy.texts != []
        assert row["markdown"].startswith("| ") and row["empty_share"] is not None
        assert row["license"] is None
    assert "stored without their page's licence" in (tmp_path / "README.md").read_text("utf-8")


@pytest.mark.parametrize("form", ["csv", "jsonl"])
def test_the_tidy_view_is_exported(cli, tmp_path, form):
    assert cli("export", OLD, "-o", tmp_path, "--format", form, "--tidy", "--keep", "all")[0] == 0
    manifest = json.loads((tmp_path / "export.json").read_text())
    assert (manifest["format_version"], manifest["tables"]) == (2, len(rows_in(OLD)))


@pytest.mark.filterwarnings("ignore:The filter")
@pytest.mark.parametrize(
    "filters", [{"text_language": "en"}, {"max_empty_share": 0}, {"exclude_personal_data": True}]
)
def test_a_filter_on_the_text_keeps_what_it_keeps_of_a_new_run(tmp_path, filters):
    run_extract(SAMPLE, tmp_path)
    old, new = ({each.table_id for each in read_corpus(run, **filters)} for run in (OLD, tmp_path))
    both = {row["table_id"] for row in GENUINE} & {row["table_id"] for row in rows_in(tmp_path)}
    assert old & both == new & both != set()


@pytest.mark.parametrize("filters", [{"exclude_boilerplate": True}, {"license": "by"}])
def test_a_filter_on_what_only_the_page_can_tell_is_refused(filters):
    with pytest.raises(UsageError, match="only their pages can tell"):
        read_corpus(OLD, **filters)


def test_the_report_shows_what_can_be_worked_out_and_says_what_cannot(cli, tmp_path):
    assert cli("report", OLD, "-o", tmp_path / "old.html")[0] == 0
    page = (tmp_path / "old.html").read_text("utf-8")
    assert '<table class="tidy"' in page and "--text-language en" in page
    assert "only their page can tell" in page and "--exclude-boilerplate" not in page


def test_old_and_new_are_deduplicated_together_and_the_lack_is_remembered(spark, cli, tmp_path):
    (tmp_path / "more.warc.gz").write_bytes(archive("Teff"))
    run_extract([SAMPLE, tmp_path / "more.warc.gz"], new := tmp_path / "new")
    both = tmp_path / "both"
    assert cli("dedup", OLD, new, "-o", both, "--max-empty-share", 1)[0] == 0
    rows = [*GENUINE, *rows_in(new)]
    assert sorted(row["content_hash"] for row in rows_in(both)) == sorted(
        {row["content_hash"] for row in rows}
    )
    assert sum(row["copies"] for row in rows_in(both)) == len(rows)
    assert metrics_in(both)["format_version"] == 2
    assert all(each.tidy.texts for each in read_corpus(both))
    status, _, complaint = cli("export", both, "-o", tmp_path / "set", "--exclude-boilerplate")
    assert status == 2 and "only their pages can tell" in complaint


@pytest.mark.slow
def test_a_new_run_is_deduplicated_against_the_release(spark, cli, tmp_path):
    (tmp_path / "more.warc.gz").write_bytes(archive("Teff"))
    run_extract([SAMPLE, tmp_path / "more.warc.gz"], new := tmp_path / "new")
    assert cli("dedup", new, "--against", OLD, "--near", "-o", tmp_path / "out")[0] == 0
    left = read_corpus(tmp_path / "out", exclude_boilerplate=True)
    assert [each.cells[1][0] for each in left] == ["Teff"]
