"""From a document's results to Parquet. What cannot be written is that document's error row."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pyarrow as pa

from tablejob.core.document import Document, Problem
from tablejob.core.tally import Tally
from tablejob.output.parquet import ROW_GROUP_BYTES, ParquetWriter
from tablejob.pipeline.arrow import as_arrow
from tablejob.pipeline.found import Found

# Half of what one column of a batch can hold.
_MOST_DOCUMENT_BYTES = 1 << 30
_MOST_ERROR_TEXT = 8192


class _Waiting(NamedTuple):
    """A document's tables, and the place that its error row would name."""

    tables: list[Found]
    place: Problem
    tally: Tally


class RowWriter:
    def __init__(self, tables: ParquetWriter, errors: ParquetWriter) -> None:
        self._tables, self._errors = tables, errors
        self._waiting: list[_Waiting] = []
        self._weight = 0

    def add_results(
        self, document: Document, results: Sequence[Found | Problem], tally: Tally
    ) -> None:
        """The one place where a document's tables go to the writer."""
        tables = []
        for found in results:
            if isinstance(found, Problem):
                self.add_problem(found, tally)
            else:
                tables.append(found)
        waiting = _Waiting(tables, document.problem("", ""), tally)
        if (weight := sum(table.size() for table in tables)) > _MOST_DOCUMENT_BYTES:
            self._refuse(waiting, "too-much-text", f"Its rows would take {weight:,} bytes.")
        elif tables:
            self._waiting.append(waiting)
            self._weight += weight
            if self._weight >= ROW_GROUP_BYTES:
                self.flush()

    def add_problem(self, problem: Problem, tally: Tally) -> None:
        tally.counts["errors"] += 1
        tally.error_reasons[problem.reason] += 1
        url, detail = problem.url and _storable(problem.url), _storable(problem.detail)
        self._errors.add(
            problem._replace(url=url, detail=detail), 500 + len(url or "") + len(detail)
        )

    def flush(self) -> None:
        waiting, self._waiting, self._weight = self._waiting, [], 0
        for batch in self._batches(waiting):
            self._tables.add_batch(batch)

    def _batches(self, waiting: list[_Waiting]) -> Iterator[pa.RecordBatch]:
        """One batch, unless it fails: then halves, down to the document that is at fault."""
        try:
            batch = as_arrow(table for each in waiting for table in each.tables)
        except Exception as error:
            if len(waiting) == 1:
                self._refuse(waiting[0], "internal-error", repr(error)[:500])
            else:
                yield from self._batches(waiting[: len(waiting) // 2])
                yield from self._batches(waiting[len(waiting) // 2 :])
        else:
            yield batch

    def _refuse(self, waiting: _Waiting, reason: str, detail: str) -> None:
        tables, place, tally = waiting
        for table in tables:
            tally.take_back(table.values["genuine"], table.values.get("reason"))
        self.add_problem(place._replace(reason=reason, detail=detail), tally)


def _storable(text: str) -> str:
    return text[:_MOST_ERROR_TEXT].encode(errors="backslashreplace").decode()
