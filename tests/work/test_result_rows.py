import pyarrow.parquet as pq
import pytest

from tablejob.core.document import Document
from tablejob.core.tally import Tally
from tablejob.output.parquet import ParquetWriter
from tablejob.output.schema import ERRORS, TABLES
from tablejob.pipeline import pipeline_for
from tablejob.settings import Settings
from tablejob.storage.opening import store_at
from tablejob.work.result_rows import RowWriter
from tests.building import page

LONG = "x" * 900_000


def written(folder, *pages):
    """Each page is its tables. Gives the tally, and the files of tables and errors."""
    store, tally = store_at(folder), Tally()
    with (
        ParquetWriter(store, "tables", TABLES, always=True) as tables,
        ParquetWriter(store, "errors", ERRORS, always=True) as errors,
    ):
        rows = RowWriter(tables, errors)
        for number, found in enumerate(pages):
            tally.counts["genuine_tables"] += len(found)
            rows.add_results(Document(b"", url=f"http://farm.example/{number}\ud800"), found, tally)
        rows.flush()
    return tally, pq.ParquetFile(folder / "tables"), pq.read_table(folder / "errors").to_pylist()


def table(word="Rye", **values):
    document = Document(page(word).encode(), url="http://farm.example/")
    (found,) = pipeline_for(Settings(detector="all", markup=False)).tables(document, Tally())
    found.values.update(values)
    return found


@pytest.mark.parametrize(
    "columns",
    [
        {"page_title": LONG},
        {"robots": LONG},
        {"notes": [LONG]},
        {"word": "".join(f"<a href=/{n}{LONG[:999]}>a</a>" for n in range(880))},
    ],
    ids=["page_title", "robots", "notes", "links"],
)
def test_every_column_counts_toward_the_size_of_a_batch(tmp_path, columns):
    _, tables, _ = written(tmp_path, *[[table(**columns)]] * 12)
    assert (tables.metadata.num_rows, tables.num_row_groups) == (12, 3)


@pytest.mark.parametrize(
    ("values", "copies", "reason"),
    [
        ({"title": "\ud800"}, 1, "internal-error"),
        ({"table_index": 1 << 40}, 1, "internal-error"),
        ({"page_title": LONG}, 2600, "too-much-text"),
    ],
    ids=["surrogate", "overflow", "2 GB"],
)
def test_what_cannot_be_written_is_the_error_of_its_page_alone(tmp_path, values, copies, reason):
    bad = [table(), *[table(**values)] * copies]
    tally, tables, (error,) = written(tmp_path, [table()], [table()], bad, [table()])
    assert tables.metadata.num_rows == tally.counts["genuine_tables"] == 3
    assert (error["url"], error["reason"]) == ("http://farm.example/2\\ud800", reason)
    assert tally.error_reasons == {reason: 1}
