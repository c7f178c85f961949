"""Everything that the page shows, read from an output."""

import heapq
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from tablejob.corpus.stored import Corpus, lacked_columns
from tablejob.errors import UsageError
from tablejob.output.folder import failures_as
from tablejob.output.metrics import Metrics, metrics_of
from tablejob.output.parquet_reader import parquet_files, read_groups
from tablejob.output.schema import ERRORS
from tablejob.output.summaries import Summary
from tablejob.report.gallery import Excerpt
from tablejob.report.survey import Survey
from tablejob.settings import Settings
from tablejob.storage.store import Store

_SLOWEST = 8
_MOST_ERROR_FILES = 100
_MOST_ERRORS = 100_000


class Facts(NamedTuple):
    address: str
    metrics: Metrics
    slowest: list[Summary]
    error_examples: list[dict[str, Any]]  # one for each reason
    survey: Survey
    genuine: list[Excerpt]
    rejected: list[Excerpt]
    lacked: list[str]


def gather_facts(corpus: Corpus, gallery: int, seed: int) -> Facts:
    summaries, metrics = corpus.summaries(quiet=False), corpus.metrics
    if not metrics["finished"]:  # metrics.json is brought up to date only when a run ends
        so_far = metrics_of(metrics["job"], Settings(), {}, summaries)
        summed = ("counts", "rejections", "error_reasons", "seconds", "rates")
        metrics = {**metrics, **{name: so_far[name] for name in summed}}
    timed = (summary for summary in summaries if summary["seconds"])
    slowest = heapq.nlargest(_SLOWEST, timed, key=lambda summary: summary["seconds"])
    examples: dict[str, dict[str, Any]] = {}
    with failures_as(UsageError, f"Cannot read {corpus.store.address}"):
        for error in islice(_errors(corpus.store), _MOST_ERRORS):
            examples.setdefault(error["reason"], error)
            if examples.keys() >= metrics["error_reasons"].keys():
                break
    survey = Survey(corpus, gallery, seed)
    rest = survey.genuine_excerpts(), survey.rejected_excerpts(), lacked_columns(metrics)
    return Facts(corpus.store.address, metrics, slowest, list(examples.values()), survey, *rest)


def _errors(store: Store) -> Iterator[dict[str, Any]]:
    for file in parquet_files(store, "errors")[:_MOST_ERROR_FILES]:
        for rows in read_groups(store, file, ERRORS):
            yield from rows.to_pylist()
