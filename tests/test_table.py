from datetime import UTC, datetime

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tablejob import Table
from tablejob.output.schema import TABLES
from tests.structure.tables import QUARTERS, parsed, table


@pytest.fixture
def stored(tmp_path):
    """Tables with every nested column filled, and with none, in a file."""
    linked = parsed(
        "<table><tr><th id=a>Town<th>Men<tr><td headers=a><a href=http://a.example>Oslo</a><td>1"
    )
    linked.record_offset, linked.fetched_at = 7, datetime(2025, 3, 4, 5, 6, 7, 8, UTC)
    tables = [linked, table(*QUARTERS), Table(cells=[["a"]])]
    with pq.ParquetWriter(tmp_path / "tables.parquet", TABLES) as writer:
        writer.write(pa.Table.from_pylist([each.to_row() for each in tables], TABLES))
    return tables, str(tmp_path / "tables.parquet")


READERS = {
    "pyarrow": lambda path: pq.read_table(path).to_pylist(),
    "pyarrow scalars": lambda path: pq.read_table(path).to_struct_array(),
    "pandas rows": lambda path: [row for _, row in pd.read_parquet(path).iterrows()],
    "pandas tuples": lambda path: pd.read_parquet(path).itertuples(),
    "pandas on arrow": lambda path: pd.read_parquet(path, dtype_backend="pyarrow").to_dict(
        "records"
    ),
    "Polars": lambda path: pl.read_parquet(path).iter_rows(named=True),
    "DuckDB": lambda path: duckdb.read_parquet(path).df().to_dict("records"),
}


@pytest.mark.parametrize("rows_of", READERS.values(), ids=READERS)
def test_a_stored_row_gives_the_table_back(stored, rows_of):
    tables, path = stored
    found = list(map(Table.from_row, rows_of(path)))
    assert found == tables
    assert found[0].label_links == [(1, 0, 0, 0)]
    assert found[1].to_pandas()["2023 > Q2"].tolist() == [12, 26, 36]


def test_a_row_of_spark_gives_the_table_back(stored, spark):
    tables, path = stored
    assert list(map(Table.from_row, spark.read.parquet(path).collect())) == tables


def test_a_row_needs_only_its_cells():
    assert Table.from_row({"cells": [["a", "b"]], "mine": 1}) == Table(cells=[["a", "b"]])


def test_a_row_without_cells_is_refused():
    with pytest.raises(ValueError, match="no column `cells`"):
        Table.from_row({"url": "http://a.example"})
