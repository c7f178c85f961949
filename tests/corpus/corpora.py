"""Corpora written row by row, so that a test depends on no detector or model."""

import json
from pathlib import Path
from types import SimpleNamespace

from tablejob.core import hashes
from tablejob.core.hashes import table_id
from tablejob.core.texts import Texts
from tablejob.output.folder import begin
from tablejob.output.metrics import metrics_of
from tablejob.output.parquet import ParquetWriter
from tablejob.output.schema import TABLES
from tablejob.settings import Settings
from tablejob.storage.opening import store_at
from tablejob.table import Table
from tests.building import harvest, metrics_in


def content_hash(cells):
    texts = Texts()
    for text in (text for row in cells for text in row):
        texts.append(text)
    return hashes.content_hash(texts, len(cells[0]) if cells else 0)


def table(name, cells=None, **columns):
    """A table that is known by its `page_title`."""
    cells = harvest(name) if cells is None else cells
    columns.setdefault("table_id", table_id(name, None, 0))
    return Table(page_title=name, cells=cells, content_hash=content_hash(cells), **columns)


def ledger(numbers, header=("Item", "Amount")):
    """A grid with one data row for each number."""
    return [list(header), *([f"Item {number}", str(number * 7)] for number in numbers)]


def write_corpus(folder, *files, settings=None, finished=True):
    """Each of `files` is the tables of one file."""
    settings = settings or Settings()
    store = store_at(folder, settings)
    begin(store, metrics_of("extract", settings, {}, finished=finished), overwrite=False)
    for number, tables in enumerate(files):
        with ParquetWriter(store, f"tables/{number:04}.parquet", TABLES) as writer:
            for each in tables:
                writer.add(SimpleNamespace(**each.to_row()), 1000 + 20 * each.n_rows * each.n_cols)
    return folder


def change_metrics(folder, **changes):
    (Path(folder) / "metrics.json").write_text(json.dumps({**metrics_in(folder), **changes}))
