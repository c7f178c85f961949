import csv
import io
import json
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablejob.corpus import export
from tablejob.corpus.safe_csv import csv_line, defused
from tablejob.output.schema import TABLES
from tests.building import harvest
from tests.corpus.corpora import table, write_corpus

NOON = datetime(2025, 3, 4, 12, tzinfo=UTC)


@pytest.fixture
def corpus(tmp_path):
    odd = [["Größe", 'say "so", twice'], ["=SUM(A1)", "-12.5"], ["00417", "a\u2028b"]]
    return write_corpus(
        tmp_path / "run",
        [
            table("farm", host="farm.example", row_roles=list("NHHD"), fetched_at=NOON),
            table("odd", odd, host="odd.example", title="=1+1", table_id="../../up", language="de"),
            table("shy", host="shy.example", robots="noai"),
            table("menu", genuine=False),
        ],
    )


def index_of(folder):
    with (folder / "index.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def grid_in(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize(
    "text",
    [
        *("=SUM(A1)", "+A1", "-A1", "@SUM(A1)", "-2+3", "-1-1", "=1", " =A1", "\t=A1", "\r=A1"),
        *("＝A1", "-5*cmd|' /C calc'!A0", "+1\n=A1", "-$A$1", "-E1", "--A1"),
    ],
)
def test_what_a_spreadsheet_would_work_out_gets_an_apostrophe(text):
    assert defused(text) == f"'{text}"


@pytest.mark.parametrize(
    "text",
    ["-5", "+5", "-0.5", "-.5", "-1.250,75", "-1 250", "-3.5%", "-1e-5", "-$4", "-5 €", "-", "a=b"],
)
def test_signed_numbers_and_plain_text_stay_as_they_are(text):
    assert defused(text) == text


def test_a_semicolon_cannot_start_a_new_cell():
    assert csv_line(["a;=B1", "c"]) == '"a;=B1",c\r\n'


@given(st.lists(st.text('a1-=,;"\r\n\t é'), min_size=1))
def test_a_csv_reader_gets_back_every_cell(row):
    assert list(csv.reader(io.StringIO(csv_line(row), newline=""))) == [list(map(defused, row))]


def test_csv_is_a_numbered_file_for_each_genuine_table_and_an_index(cli, corpus, tmp_path):
    out = tmp_path / "out"
    status, said, _ = cli("export", corpus, "--output", out, "--format", "csv")
    farm, odd, _ = index = index_of(out)
    assert (status, said.splitlines()[0]) == (0, "Wrote    3 tables")
    assert [entry["file"] for entry in index] == [f"csv/0000/000000{n}.csv" for n in range(3)]
    assert grid_in(out / farm["file"]) == harvest("farm")
    assert grid_in(out / odd["file"])[1:] == [["'=SUM(A1)", "-12.5"], ["00417", "a\u2028b"]]
    assert (farm["header_rows"], farm["fetched_at"]) == ("1 2", "2025-03-04T12:00:00+00:00")
    assert (odd["title"], odd["url"]) == ("'=1+1", "")


def test_overwrite_spares_the_files_of_others_among_the_tables(cli, corpus, tmp_path):
    cli("export", corpus, "-o", output := tmp_path / "out")
    (mine := output / "csv" / "0000" / "mine.csv").write_text("mine")
    assert cli("export", corpus, "-o", output, "--overwrite", "--limit", 1)[0] == 0
    assert sorted(mine.parent.iterdir()) == [mine.with_name("0000000.csv"), mine]


def test_a_folder_holds_a_limited_number_of_files(cli, corpus, tmp_path, monkeypatch):
    monkeypatch.setattr(export, "_FILES_A_FOLDER", 2)
    cli("export", corpus, "-o", tmp_path / "out")
    assert grid_in(tmp_path / "out/csv/0001/0000002.csv") == harvest("shy")


def test_a_byte_order_mark_is_written_on_request(cli, corpus, tmp_path):
    cli("export", corpus, "-o", tmp_path / "out", "--bom")
    assert (tmp_path / "out/csv/0000/0000001.csv").read_bytes().startswith("\ufeffGröße".encode())


def test_json_lines_hold_every_column_unchanged(cli, corpus, tmp_path):
    cli("export", corpus, "-o", tmp_path / "out", "--format", "jsonl", "--keep", "all")
    lines = (tmp_path / "out/tables.jsonl").read_text("utf-8").splitlines()
    farm, odd, _, menu = map(json.loads, lines)
    assert list(farm) == TABLES.names
    assert datetime.fromisoformat(farm["fetched_at"]) == NOON
    assert odd["cells"][1:] == [["=SUM(A1)", "-12.5"], ["00417", "a\u2028b"]]
    assert menu["genuine"] is False


@pytest.mark.parametrize(
    ("flags", "hosts"),
    [
        ("--exclude-noai", "farm odd"),
        ("--exclude-hosts hosts.txt", "shy"),
        ("--exclude-host shy.example --exclude-hosts hosts.txt", ""),
        ("--host odd.example,shy.example --host farm.example --limit 2", "farm odd"),
        ("--language de --max-rows 3", "odd"),
    ],
)
def test_flags_filter_the_export(cli, corpus, tmp_path, monkeypatch, flags, hosts):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "hosts.txt").write_text("# asked us to\nfarm.example\n\nODD.example  # too\n")
    assert cli("export", corpus, "-o", "out", *flags.split())[0] == 0
    found = [entry["host"].removesuffix(".example") for entry in index_of(tmp_path / "out")]
    assert found == hosts.split()
    assert json.loads((tmp_path / "out/export.json").read_text())["tables"] == len(found)


def test_an_export_is_replaced_only_on_request_and_then_wholly(cli, corpus, tmp_path):
    out = tmp_path / "out"
    cli("export", corpus, "-o", out)
    (out / "mine.txt").write_text("kept")
    status, _, complaint = cli("export", corpus, "-o", out, "--format", "jsonl")
    assert status == 2 and "give --overwrite" in complaint
    assert cli("export", corpus, "-o", out, "--format", "jsonl", "--overwrite")[0] == 0
    assert {path.name for path in out.iterdir()} == {"export.json", "mine.txt", "tables.jsonl"}


def test_files_that_no_export_wrote_are_never_replaced(cli, corpus, tmp_path):
    (tmp_path / "index.csv").write_text("mine")
    status, _, complaint = cli("export", corpus, "-o", tmp_path, "--overwrite")
    assert status == 2 and "is no export, but holds index.csv" in complaint
    assert (tmp_path / "index.csv").read_text() == "mine"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("nowhere -o out", "is no output of tablejob"),
        ("run -o run/tables", "would write over"),
        ("run -o s3://bucket/out", "a path on this machine"),
        ("run -o out --exclude-hosts absent.txt", "Cannot read the list of hosts"),
        ("run -o out --kind list", "kind must be"),
        ("run -o out --format jsonl --bom", "goes with --format csv"),
    ],
)
def test_a_wrong_call_writes_nothing(cli, corpus, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    before = set(tmp_path.rglob("*"))
    status, _, complaint = cli("export", *arguments.split())
    assert status == 2 and message in complaint
    assert set(tmp_path.rglob("*")) == before


def test_an_export_that_meets_a_damaged_file_is_not_called_finished(cli, corpus, tmp_path):
    (corpus / "tables" / "0001.parquet").write_bytes(b"junk")
    status, _, complaint = cli("export", corpus, "-o", tmp_path / "out")
    assert status == 1 and "0001.parquet" in complaint
    assert json.loads((tmp_path / "out/export.json").read_text())["finished"] is False
