"""The tables of a corpus, without Spark or Java."""

import warnings
from collections.abc import Iterator
from os import PathLike
from typing import Any

from tablejob.settings import Settings
from tablejob.table import Table


def read_corpus(
    folder: str | PathLike[str], *, settings: Settings | None = None, **filters: Any
) -> Iterator[Table]:
    """Stream the genuine tables of what `extract` or `dedup` wrote to a folder or s3:// address.

    The filters are those of `tablejob export`: `kind`, `language`, `text_language`, `license`,
    `host` and `exclude_hosts` (one text or several; for hosts also the `Path` of a list),
    `has_header`, `exclude_noai`, `exclude_boilerplate`, `exclude_personal_data`, `max_empty_share`,
    `min_rows`, `max_rows`, `min_cols`, `max_cols`, `min_score`, `max_score`, `limit`, and `keep`
    ("genuine", "rejected" or "all"). A filter that leaves out tables for a null warns at the end.

    A folder that is no output raises `UsageError`; an unfinished run is read with a warning.
    """
    # Late, so that `import tablejob` does not load pyarrow.
    from tablejob.corpus.filters import Filters
    from tablejob.corpus.selection import selected_rows
    from tablejob.corpus.stored import open_corpus

    corpus = open_corpus(folder, settings)
    chosen = Filters.of(**filters)
    chosen.check_against(corpus)
    if corpus.warning:
        warnings.warn(corpus.warning, stacklevel=2)
    return map(Table.from_row, selected_rows(corpus, chosen))
