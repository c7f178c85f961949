"""The pipeline under the guard: whatever goes wrong with a document becomes a problem."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import pyarrow as pa

from tablejob.core.document import Document, Problem
from tablejob.core.tally import Tally
from tablejob.errors import Refused
from tablejob.pipeline import Pipeline, pipeline_for
from tablejob.pipeline.arrow import as_arrow
from tablejob.pipeline.found import Found
from tablejob.settings import Settings
from tablejob.work.guard import Guard


class Extracted(NamedTuple):
    tables: pa.RecordBatch
    problems: list[Problem]
    tallies: dict[str | None, Tally]  # by source


def guarded_tables(
    pipeline: Pipeline, document: Document, tally: Tally, guard: Guard, key: int
) -> Sequence[Found | Problem]:
    try:
        guard.start(key, *pipeline.allowance(document))
        return pipeline.tables(document, tally)
    except Refused as error:
        return [document.problem(error.reason, error.detail)]
    except Exception as error:
        return [document.problem("internal-error", repr(error)[:500])]
    finally:
        guard.stop()


def extract_all(
    documents: Sequence[Document], settings: Settings, guard: Guard, lean: bool = False
) -> Extracted:
    """For `run_watched`, where the documents are at hand already."""
    pipeline, tallies = pipeline_for(settings, lean), defaultdict[str | None, Tally](Tally)
    results = [
        result
        for key, document in enumerate(documents, 1)
        for result in guarded_tables(pipeline, document, tallies[document.source], guard, key)
    ]
    problems = [result for result in results if isinstance(result, Problem)]
    return Extracted(as_arrow(results), problems, dict(tallies))
