"""The rows of a corpus that pass the filters, in memory that does not grow with the corpus."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from tablejob.corpus.filters import FILTERED_COLUMNS, Filters
from tablejob.corpus.folder import Corpus
from tablejob.output.schema import TABLES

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
    for group in (group for file in corpus.files for group in file.row_groups()):
        passing = filters.passing(group.read(FILTERED_COLUMNS))
        if any(passing.to_pylist()):
            for batch in group.read(columns).filter(passing).to_batches(_ROWS_AT_ONCE):
                yield from batch.to_pylist()
