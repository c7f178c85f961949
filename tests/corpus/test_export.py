import csv
import io
import json
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablejob.corpus.export import writers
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
    assert (farm["header_rows"], farm["fetched_at"]) == ("1 2", "2025-03-04T12:00:00.000000+00:00")
    assert (odd["title"], odd["url"]) == ("'=1+1", "")


def test_overwrite_spares_the_files_of_others_among_the_tables(cli, corpus, tmp_path):
    cli("export", corpus, "-o", output := tmp_path / "out")
    (mine := output / "csv" / "0000" / "mine.csv").write_text("mine")
    assert cli("export", corpus, "-o", output, "--overwrite", "--limit", 1)[0] == 0
    assert sorted(mine.parent.iterdir()) == [mine.with_name("0000000.csv"), mine]


def test_a_folder_holds_a_limited_number_of_files(cli, corpus, tmp_path, monkeypatch):
    monkeypatch.setattr(writers, "_FILES_A_FOLDER", 2)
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
        ("--hosts hosts.txt --host shy.example --exclude-host odd.example", "farm shy"),
        ("--has-header", "farm"),
        ("--language unknown", "farm shy"),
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
        ("run -o http://127.0.0.1:9/out", "An output must be a folder"),
        ("run -o out --columns url,titel", "no column 'titel' (did you mean 'title'?)"),
        ("run -o out --sample 0", "--sample must be at least 1"),
        ("run -o out --max-per-host 0", "--max-per-host must be at least 1"),
        ("run -o out --split train", "such as train=98"),
        ("run -o out --split train=1,test=0", "weights above 0"),
        ("run -o out --split ../up=1", "such as train=98"),
        ("run -o out --split test=1,Test=2", "names Test twice"),
        ("run -o out --license=", "part of an address"),
        ("run -o out --hosts /dev/null", "names no host"),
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


def test_a_filter_says_how_many_tables_it_left_out_for_a_null(cli, corpus, tmp_path):
    flags = ("--language", "de", "--exclude-noai")
    _, _, warning = cli("export", corpus, "-o", tmp_path / "out", *flags)
    assert "The filter language left out 1 table that has no language; add 'unknown'" in warning
    manifest = json.loads((tmp_path / "out/export.json").read_text())
    assert manifest["left_out_for_null"] == {"language": 1}


def test_tidy_csv_starts_with_the_names_of_the_fields(cli, tmp_path):
    cells = [["Stock", "Stock"], ["=Item", "Price"], ["@Rye", "$4"], ["Oats", "$5"]]
    run = write_corpus(tmp_path / "run", [table("stock", cells, row_roles=list("NHDD"))])
    cli("export", run, "-o", tmp_path / "out", "--tidy", "--columns", "page_title,row_roles")
    (entry,) = index_of(tmp_path / "out")
    assert grid_in(tmp_path / "out" / entry.pop("file")) == [
        ["'=Item", "Price"],
        ["'@Rye", "$4"],
        ["Oats", "$5"],
    ]
    assert entry == {"page_title": "stock", "row_roles": '["N","H","D","D"]', "header_rows": "0"}


def test_csv_files_of_a_split_have_a_folder_and_the_index_names_it(cli, tmp_path):
    tables = [table(f"crop {n}", host=f"{n}.example") for n in range(20)]
    run, out = write_corpus(tmp_path / "run", tables), tmp_path / "out"
    cli("export", run, "-o", out, "--split", "train=1,test=1", "--bom")
    with (out / "index.csv").open(encoding="utf-8-sig", newline="") as file:
        index = list(csv.DictReader(file))
    assert sorted(entry["host"] for entry in index) == sorted(each.host for each in tables)
    assert {entry["split"] for entry in index} == {"train", "test"}
    for entry in index:
        assert entry["file"].startswith(f"csv/{entry['split']}/0000/")
        assert grid_in(out / entry["file"])[1:] == harvest(f"crop {entry['host'][:-8]}")[1:]
    assert {path.name for path in out.iterdir()} == {"csv", "export.json", "index.csv"}
