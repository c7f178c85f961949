import pyarrow.parquet as pq
import pytest

from tablejob.core.document import Document
from tablejob.core.tally import Tally
from tablejob.output.parquet import ParquetWriter
from tablejob.output.schema import ERRORS, TABLES
from tablejob.storage.opening import store_at
from tablejob.table import Link, Table
from tablejob.work.rows import RowWriter

LONG = "x" * 900_000


def written(folder, *pages):
    """Each page is its tables. Gives the tally, and the files of tables and errors."""
    store, tally = store_at(folder), Tally()
    with (
        ParquetWriter(store, "tables", TABLES, always=True) as tables,
        ParquetWriter(store, "errors", ERRORS, always=True) as errors,
    ):
        rows = RowWriter(tables, errors)
        for number, page in enumerate(pages):
            tally.counts["genuine_tables"] += len(page)
            rows.add_results(Document(b"", url=f"http://farm.example/{number}\ud800"), page, tally)
        rows.flush()
    return tally, pq.ParquetFile(folder / "tables"), pq.read_table(folder / "errors").to_pylist()


def table(**columns):
    return Table(**{"cells": [["a"]], **columns})


@pytest.mark.parametrize(
    "columns",
    [{"page_title": LONG}, {"robots": LONG}, {"notes": [LONG]}, {"links": [Link(0, 0, LONG)]}],
    ids=lambda columns: next(iter(columns)),
)
def test_every_column_counts_toward_the_size_of_a_batch(tmp_path, columns):
    _, tables, _ = written(tmp_path, *[[table(**columns)]] * 12)
    assert (tables.metadata.num_rows, tables.num_row_groups) == (12, 3)


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        ([table(), table(cells=[["\ud800"]])], "internal-error"),
        ([table(table_index=1 << 40)], "internal-error"),
        ([table(page_title=LONG)] * 2600, "too-much-text"),
    ],
    ids=["surrogate", "overflow", "2 GB"],
)
def test_what_cannot_be_written_is_the_error_of_its_page_alone(tmp_path, bad, reason):
    tally, tables, (error,) = written(tmp_path, [table()], [table()], bad, [table()])
    assert tables.metadata.num_rows == tally.counts["genuine_tables"] == 3
    assert (error["url"], error["reason"]) == ("http://farm.example/2\\ud800", reason)
    assert tally.error_reasons == {reason: 1}
