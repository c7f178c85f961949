"""The pipeline under the guard: whatever goes wrong with a document becomes a problem."""

from collections.abc import Sequence

from tablejob.core.document import Document, Problem
from tablejob.core.tally import Tally
from tablejob.errors import Refused
from tablejob.pipeline import Pipeline, pipeline_for
from tablejob.settings import Settings
from tablejob.table import Table
from tablejob.work.guard import Guard


def guarded_tables(
    pipeline: Pipeline, document: Document, tally: Tally, guard: Guard, key: int
) -> Sequence[Table | Problem]:
    try:
        guard.start(key, *pipeline.allowance(document))
        return pipeline.tables(document, tally)
    except Refused as error:
        return [document.problem(error.reason, error.detail)]
    except Exception as error:
        return [document.problem("internal-error", repr(error)[:500])]
    finally:
        guard.stop()


def tables_of_each(
    documents: Sequence[Document], settings: Settings, guard: Guard
) -> list[Sequence[Table | Problem]]:
    """For `run_watched`, where the documents are at hand already."""
    pipeline = pipeline_for(settings)
    return [
        guarded_tables(pipeline, document, Tally(), guard, key)
        for key, document in enumerate(documents, 1)
    ]
