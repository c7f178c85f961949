import duckdb
import pandas as pd
import polars as pl
import pyarrow.parquet as pq
import pytest

from tablejob import Table, extract_tables
from tablejob.output import parquet, schema
from tablejob.storage.opening import store_at
from tests.building import (
    SAMPLE,
    archive,
    gzipped,
    metrics_in,
    page,
    response,
    rows_in,
    run_extract,
)

READERS = {
    "duckdb": lambda folder: duckdb.sql(f"from '{folder}/*.parquet'").df(),
    "pandas": pd.read_parquet,
    "polars": pl.read_parquet,
}


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("outputs")
    (folder / "cut.warc.gz").write_bytes(archive("Rye")[:-20])
    (folder / "bare.warc.gz").write_bytes(gzipped(response("<p>No table")))
    run_extract([SAMPLE, folder / "cut.warc.gz"], folder / "full", detector="rl+cs+dg", keep="all")
    run_extract(folder / "bare.warc.gz", folder / "empty")
    return folder


ROWS = {
    "full": {"tables": 12, "inputs": 2, "errors": 1},
    "empty": {"tables": 0, "inputs": 1, "errors": 0},
}


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("run", ROWS)
def test_each_folder_opens_as_it_is_also_with_no_rows(outputs, run, reader):
    for folder, rows in ROWS[run].items():
        frame = READERS[reader](outputs / run / folder)
        assert (len(frame), list(frame.columns)) == (rows, schema.FOLDERS[folder].names)


@pytest.mark.parametrize("run", ROWS)
def test_each_folder_opens_in_spark(outputs, run, spark):
    found = {
        name: len(spark.read.parquet(str(outputs / run / name)).collect()) for name in ROWS[run]
    }
    assert found == ROWS[run]


def test_the_metrics_are_the_sums_over_the_inputs(outputs):
    metrics, summaries = metrics_in(outputs / "full"), rows_in(outputs / "full", "inputs")
    expected = {"records": 8, "pages": 8, "pages_with_table": 7, "tables": 14, "leaf_tables": 12}
    for name, count in {**expected, "genuine_tables": 9, "errors": 1}.items():
        assert metrics["counts"][name] == sum(row[name] for row in summaries) == count
    assert (metrics["format_version"], metrics["finished"]) == (2, True)
    assert (metrics["rejections"], metrics["error_reasons"]) == (
        {"low-row-ratio": 3},
        {"cut-off": 1},
    )
    stages = ("wall", "task_cpu", "read", "inflate", "decode", "parse", "detect", "write")
    assert all(metrics["seconds"][stage] > 0 for stage in stages)


def test_a_stored_table_reads_back_as_the_one_that_was_found(tmp_path):
    (tmp_path / "farm.html").write_text(page())
    run_extract(tmp_path / "farm.html", tmp_path / "out")
    (fresh,) = extract_tables(page())
    fresh.source = str(tmp_path / "farm.html")
    assert Table.from_row(rows_in(tmp_path / "out")[0]) == fresh


def test_tables_are_written_in_row_groups_as_they_come(tmp_path, monkeypatch):
    monkeypatch.setattr(parquet, "ROW_GROUP_BYTES", 1000)
    with parquet.ParquetWriter(store_at(tmp_path), "tables/a.parquet", schema.TABLES) as writer:
        for _ in range(5):
            writer.add(Table(cells=[["a"]]), weight=500)
        assert not (tmp_path / "tables").exists()
    file = pq.ParquetFile(tmp_path / "tables" / "a.parquet").metadata
    assert (file.num_rows, file.num_row_groups) == (5, 3)
    assert file.row_group(0).column(0).compression == "ZSTD"
