"""The metrics and the columns of a corpus that was made from others."""

from collections.abc import Mapping, Sequence
from typing import Any

import pyarrow as pa

from tablejob.corpus.filters import Filters
from tablejob.corpus.stored import MAKING_SETTINGS, Corpus, lacked_columns
from tablejob.errors import UsageError
from tablejob.output.metrics import Metrics, metrics_of, writers_of
from tablejob.output.summaries import Summary
from tablejob.settings import Settings


def merged_metrics(
    runs: Sequence[Corpus], summaries: Sequence[Summary], settings: Settings, filters: Filters
) -> Metrics:
    """Unfinished. The counts, and the settings that made the tables, are those of the runs."""
    skipped = sum(run.metrics["counts"].get("skipped_files", 0) for run in runs)
    models = _agreed([run.metrics["models"] for run in runs])
    metrics = metrics_of(
        "dedup", settings, models, summaries, finished=False, skipped_files=skipped
    )
    made_with = _agreed([run.metrics["settings"] for run in runs])
    metrics["settings"].update({name: made_with.get(name) for name in MAKING_SETTINGS})
    metrics["written_by"] = writers_of([run.metrics for run in runs])
    if filters.keep == "genuine":
        metrics["settings"]["keep"] = "genuine"
    if lacks := sorted({name for run in runs for name in lacked_columns(run.metrics)}):
        metrics["lacks"] = lacks
    return metrics


def merged_own_columns(runs: Sequence[Corpus]) -> pa.Schema:
    """Null for the tables of a run that lacks one."""
    try:
        return pa.unify_schemas([run.own_columns for run in runs])
    except pa.ArrowException as error:
        raise UsageError(f"The corpora have a column of one name and two types: {error}.") from None


def _agreed(mappings: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """Null where they differ."""
    merged = {name: value for mapping in mappings for name, value in mapping.items()}
    return {
        name: value if all(mapping.get(name) == value for mapping in mappings) else None
        for name, value in merged.items()
    }
