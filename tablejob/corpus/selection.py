"""The rows of a corpus that pass the filters, in memory that does not grow with the corpus."""

import warnings
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tablejob.corpus.filters import Filters
from tablejob.corpus.outcomes import (
    PASSES,
    columns_for,
    left_out_for_null,
    null_warnings,
    outcomes_in,
)
from tablejob.corpus.stored import Corpus
from tablejob.corpus.tables_file import TablesFile
from tablejob.output.schema import TABLES
from tablejob.storage.several import in_order

_ROWS_AT_ONCE = 64


def selected_rows(corpus: Corpus, filters: Filters) -> Iterator[dict[str, Any]]:
    """In the order of the files. After the last, a warning tells what was left out for a null."""
    met: Counter[int] = Counter()
    yield from islice(_passing_rows(corpus, filters, met), filters.limit)
    for warning in null_warnings(left_out_for_null(met)):
        warnings.warn(warning, stacklevel=2)


def _passing_rows(corpus: Corpus, filters: Filters, met: Counter[int]) -> Iterator[dict[str, Any]]:
    found = in_order(partial(_outcomes, filters=filters), corpus.files, corpus.store.concurrency)
    for file, outcomes in zip(corpus.files, found, strict=True):
        met.update(outcomes.tolist())
        for tables in file.take(np.flatnonzero(outcomes == PASSES), TABLES.names):
            for batch in tables.to_batches(_ROWS_AT_ONCE):
                yield from batch.to_pylist()


def _outcomes(file: TablesFile, filters: Filters) -> NDArray[np.int32]:
    columns = columns_for(filters)
    each = [outcomes_in(group, filters, group.read(columns)) for group in file.row_groups()]
    return np.concatenate(each) if each else np.array([], np.int32)
