import json

import duckdb
import pyarrow.parquet as pq
import pytest
from pyspark.sql import functions as F

from tablejob import UsageError, read_corpus
from tablejob.spark import page_tables, read_pages, write_corpus
from tests.building import SAMPLE, archive, metrics_in, rows_in, run_extract

BARE = "select 'a' table_id, array(array('x', 'y')) cells, 'b' content_hash"


def by_id(rows):
    return {row["table_id"]: row for row in rows}


def test_a_users_tables_become_a_corpus_that_every_command_opens(spark, cli, tmp_path):
    (cut := tmp_path / "cut.warc.gz").write_bytes(archive("Rye", "Flax")[:-90])
    run_extract([SAMPLE, cut], job := tmp_path / "job")
    tables = page_tables(read_pages(spark, [SAMPLE, cut])).where("error is not null or n_cols > 2")
    added = {"my.size": F.expr("n_rows * n_cols"), "place": F.array(F.lit(float("nan")))}

    metrics = write_corpus(tables.withColumns(added), mine := tmp_path / "mine")

    wanted = by_id(row for row in rows_in(job) if row["n_cols"] > 2)
    assert by_id(each.to_row() for each in read_corpus(mine)) == wanted
    assert rows_in(mine, "errors") == rows_in(job, "errors") != []
    assert metrics == metrics_in(mine) and metrics["finished"]
    assert (metrics["counts"]["genuine_tables"], metrics["counts"]["inputs_damaged"]) == (
        len(wanted),
        1,
    )
    assert cli("report", mine, "-o", tmp_path / "mine.html")[0] == 0
    clean = tmp_path / "clean"
    assert cli("dedup", mine, "-o", clean, "--exclude-boilerplate")[0] == 0
    sizes = duckdb.sql(f"""select "my.size" = n_rows * n_cols from '{clean}/tables/*.parquet'""")
    assert set(sizes.fetchall()) == {(True,)}
    for form in ("csv", "jsonl", "parquet"):
        assert cli("export", clean, "-o", tmp_path / form, "--format", form)[0] == 0
    assert pq.read_table(tmp_path / "parquet/data").column_names[-2:] == list(added)
    line = json.loads((tmp_path / "jsonl/tables.jsonl").read_bytes().splitlines()[0])
    assert (line["my.size"], line["place"]) == (line["n_rows"] * line["n_cols"], [None])


@pytest.mark.slow
def test_columns_that_a_frame_lacks_get_their_usual_values(spark, tmp_path):
    write_corpus(spark.sql(BARE), tmp_path)
    (row,) = rows_in(tmp_path)
    assert [row[name] for name in ("genuine", "copies", "n_rows", "n_cols")] == [True, 1, 1, 2]
    with pytest.raises(UsageError, match="only their pages can tell"):
        read_corpus(tmp_path, exclude_boilerplate=True)
    with pytest.raises(UsageError, match="give overwrite=True"):
        write_corpus(spark.sql(BARE), tmp_path)
    with pytest.raises(UsageError, match="The frame is read from"):
        write_corpus(spark.read.parquet(f"{tmp_path}/tables"), tmp_path, overwrite=True)
    write_corpus(spark.sql(f"{BARE} limit 0"), tmp_path, overwrite=True)
    assert list(read_corpus(tmp_path)) == []


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("select 'a' table_id", "no column cells or content_hash"),
        (f"{BARE}, 'high' score", "score must be double, not string"),
        (f"{BARE}, 'mine' Title", "two columns named title"),
    ],
)
def test_a_frame_that_cannot_be_a_corpus_is_refused_at_once(spark, tmp_path, query, message):
    with pytest.raises(UsageError, match=message):
        write_corpus(spark.sql(query), tmp_path / "out")
    assert not (tmp_path / "out").exists()
