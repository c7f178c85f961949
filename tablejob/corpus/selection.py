"""The rows of a corpus that pass the filters, in memory that does not grow with the corpus."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

import pyarrow.compute as pc

from tablejob.corpus.filters import Filters
from tablejob.corpus.stored import Corpus
from tablejob.corpus.tables_file import TablesFile
from tablejob.output.schema import TABLES
from tablejob.storage.several import in_order

_ROWS_AT_ONCE = 64


def selected_rows(
    corpus: Corpus, filters: Filters, columns: Sequence[str] = TABLES.names
) -> Iterator[dict[str, Any]]:
    """In the order of the files. A wrong filter is refused at once, and not at the first row."""
    filters.check_against(corpus)
    return islice(_passing_rows(corpus, filters, columns), filters.limit)


def _passing_rows(
    corpus: Corpus, filters: Filters, columns: Sequence[str]
) -> Iterator[dict[str, Any]]:
    found = in_order(partial(_passing_in, filters=filters), corpus.files, corpus.store.concurrency)
    for file, rows in zip(corpus.files, found, strict=True):
        for tables in file.take(rows, columns):
            for batch in tables.to_batches(_ROWS_AT_ONCE):
                yield from batch.to_pylist()


def _passing_in(file: TablesFile, filters: Filters) -> list[int]:
    return [
        group.rows[at]
        for group in file.row_groups()
        for at in pc.indices_nonzero(filters.passing(group.read(filters.columns))).to_pylist()
    ]
