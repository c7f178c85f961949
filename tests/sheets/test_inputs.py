"""Workbooks as files, in folders and in archives; and what only looks like one."""

import gzip
from io import BytesIO
from random import Random

import pytest

from tablejob.archives.sniff import Claim, document_type
from tests.building import gzipped, page, response, rows_in, run_extract
from tests.sheets.making import FORMATS, HARVEST, REPORT, delimited, texts, xls, xlsx, zipped

OTHER_FILES = {
    "error.xml": b'<?xml version="1.0"?>\n<Error>Slow down, please</Error>\n<a>b,c</a>',
    "README": b"# Farm\n\nWe grow oats, rye and wheat.\nThe soil is heavy, and it often rains.\n",
    "labels.jsonl": b'{"a": 1,"b": 2}\n{"a": 3,"b": 4}\n{"a": 5,"b": 6}\n',
    "lists.jsonl": b"[1,2]\n[3,4]\n[5,6]\n",
    "warc.paths": b"crawl/a.warc.gz\ncrawl/b.warc.gz\ncrawl/c.warc.gz\n",
    "style.css": b"a {\n\tcolor: red;\n\tmargin: 0;\n\tpadding: 0;\n}\n",
    "noise.bin": Random(0).randbytes(4000),
    "letter.docx": zipped({"[Content_Types].xml": "", "word/document.xml": ""}),
    "letter.doc": xls([]).replace(
        "Workbook\0\0\0\0".encode("utf-16le"), "WordDocument".encode("utf-16le")
    ),
}


def counts(metrics, *names):
    return [metrics["counts"][name] for name in names]


def test_a_folder_gives_its_workbooks_whatever_their_names(tmp_path):
    files = {name: make(REPORT) for name, make in FORMATS.items()}
    files |= {"text.xls": delimited(HARVEST, "\t"), "packed.csv.gz": gzip.compress(files["csv"])}
    (tmp_path / "in").mkdir()
    for name, body in {**files, "page.xls": page().encode(), **OTHER_FILES}.items():
        (tmp_path / "in" / name).write_bytes(body)
    metrics = run_extract(tmp_path / "in", tmp_path / "out")
    assert counts(metrics, "inputs", "workbooks", "sheets", "pages", "errors") == [7, 6, 6, 1, 0]
    assert counts(metrics, "tables", "genuine_tables") == [7, 7]
    assert [r["cells"] for r in rows_in(tmp_path / "out") if r["cell_range"]] == [
        texts(HARVEST)
    ] * 6


@pytest.mark.parametrize("name", ["error.xml", "labels.jsonl", "noise.bin", "letter.docx"])
def test_a_workbook_name_does_not_make_another_format_one(name):
    is_office = name == "letter.docx"  # passed on, so that the reader says what it is
    assert bool(document_type(BytesIO(OTHER_FILES[name]), Claim.WORKBOOK)) == is_office


def test_records_are_told_by_their_bytes_types_and_names(tmp_path):
    def served(body, name, kind, **headers):
        return response(body, f"http://farm.example/{name}", {"Content-Type": kind, **headers})

    text, book = delimited(HARVEST), xlsx(HARVEST)
    download = {"Content-Disposition": 'attachment; filename="farm.csv"'}
    records = [
        served(book, "a", "application/zip"),
        served(book, "b", "text/html"),
        served(
            gzip.compress(xls(HARVEST)),
            "c",
            "application/vnd.ms-excel",
            **{"Content-Encoding": "gzip"},
        ),
        served(text, "d", "text/csv"),
        served(text, "e.csv?v=2", "text/plain"),
        served(text, "f", "application/force-download", **download),
        served(text, "g", "application/octet-stream"),
        served(page(), "page.xls", "application/vnd.ms-excel"),
        served(text, "log.txt", "text/plain"),
        served(OTHER_FILES["letter.docx"], "letter", "application/zip"),
        served(OTHER_FILES["error.xml"], "error.csv", "text/csv"),
    ]
    (tmp_path / "a.warc.gz").write_bytes(gzipped(*records))
    metrics = run_extract(tmp_path / "a.warc.gz", tmp_path / "out")
    assert counts(metrics, "workbooks", "pages", "errors") == [7, 1, 0]
    found = [row for row in rows_in(tmp_path / "out") if row["cell_range"]]
    assert [row["url"][20] for row in found] == list("abcdefg")
    assert all(row["record_length"] and row["cells"] == texts(HARVEST) for row in found)


def test_a_damaged_workbook_is_an_error_row_and_the_job_goes_on(tmp_path):
    cut, kind = xlsx(HARVEST)[:3000], {"Content-Type": "application/vnd.ms-excel"}
    (tmp_path / "a.warc.gz").write_bytes(gzipped(response(cut, headers=kind), response(page())))
    (tmp_path / "b.xlsx").write_bytes(cut)
    run_extract([tmp_path / "a.warc.gz", tmp_path / "b.xlsx"], tmp_path / "out")
    assert [row["reason"] for row in rows_in(tmp_path / "out", "errors")] == ["bad-workbook"] * 2
    assert [row["status"] for row in rows_in(tmp_path / "out", "inputs")] == ["done", "damaged"]
    assert len(rows_in(tmp_path / "out")) == 1


def test_inspect_prints_the_tables_of_a_workbook(tmp_path, cli):
    (tmp_path / "farm.xlsx").write_bytes(xlsx(REPORT))
    status, out, _ = cli("inspect", tmp_path / "farm.xlsx")
    assert (status, "5 x 4" in out, "Barley" in out) == (0, True, True)
