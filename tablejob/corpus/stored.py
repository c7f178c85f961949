"""An output folder, opened for reading."""

from os import PathLike
from typing import NamedTuple

import pyarrow as pa

from tablejob.corpus.tables_file import TablesFile
from tablejob.errors import JobStopped, UsageError
from tablejob.output.folder import begin, earlier_run, existing_run, failures_as
from tablejob.output.mark_index import stored_summaries
from tablejob.output.metrics import Metrics
from tablejob.output.ownership import EMPTY_FILE, is_within_own_folders
from tablejob.output.parquet import write_rows
from tablejob.output.parquet_reader import parquet_files, reading_parquet
from tablejob.output.schema import TABLES
from tablejob.output.summaries import Summary
from tablejob.settings import Settings, result_settings
from tablejob.storage.opening import store_at
from tablejob.storage.store import Store

# Only a table's page can tell these, so they cannot be worked out for a row that lacks them.
FROM_THE_PAGE = ("boilerplate", "license", "published_at", "modified_at")
# Those that decide which tables an extraction writes, and how.
MAKING_SETTINGS = (
    *result_settings(Settings()),
    *("host", "hosts_file", "exclude_host", "exclude_hosts_file", "language", "captures"),
)

_EMPTY = f"tables/{EMPTY_FILE}"


class Corpus(NamedTuple):
    """`files` are those that tables/ held at the opening, though a run may still add more.

    `own_columns` are those that a user's job has added.
    """

    store: Store
    metrics: Metrics
    files: list[TablesFile]
    own_columns: pa.Schema

    @property
    def warning(self) -> str | None:
        if self.metrics["finished"]:
            return None
        return (
            f"The run in {self.store.address} is in progress or was interrupted, "
            "so only what it has written so far is read."
        )

    def summaries(self, quiet: bool = True) -> list[Summary]:
        with failures_as(UsageError, f"Cannot read {self.store.address}"):
            return stored_summaries(self.store, quiet)

    def check_unchanged(self) -> None:
        """A resumed run may replace a file between two passes, whose rows are then others."""
        with failures_as(JobStopped, f"Cannot read {self.store.address}"):
            now = set(parquet_files(self.store, "tables"))
        for file in self.files:
            if (file.name, file.size, file.version) not in now:
                raise JobStopped(f"{file.address} changed while it was read.")

    def owns(self, address: str) -> bool:
        """Whether writing there would change the corpus."""
        return is_within_own_folders(self.store, address)


def open_corpus(address: str | PathLike[str], settings: Settings | None = None) -> Corpus:
    store = store_at(address, settings)
    metrics = existing_run(store)
    with failures_as(UsageError, f"Cannot read {store.address}"):
        listed = parquet_files(store, "tables")
        own_columns = _own_columns(store) if metrics.get("own_columns") else pa.schema([])
    if not listed and metrics["finished"]:  # even an empty run has a file
        raise UsageError(f"{store.address} is incomplete: it has no Parquet file in tables/.")
    files = [TablesFile(store, *entry) for entry in listed if entry.name != _EMPTY]
    return Corpus(store, metrics, files, own_columns)


def is_to_be_replaced(store: Store, job: str, overwrite: bool, switch: str) -> bool:
    """Whether there is an earlier output. One that this job left unfinished needs no `switch`."""
    earlier = earlier_run(store)
    was_interrupted = earlier and earlier["job"] == job and not earlier["finished"]
    if earlier and not overwrite and not was_interrupted:
        raise UsageError(f"{store.address} holds an output already; give {switch} to replace it.")
    return bool(earlier)


def not_shared(store: Store) -> JobStopped:
    return JobStopped(
        f"What Spark's tasks wrote is not in {store.address}; on a cluster, the output must be a "
        "place that all machines share."
    )


def begin_corpus(store: Store, metrics: Metrics, own_columns: pa.Schema, replacing: bool) -> None:
    """A user's own columns are named in `metrics`, and the empty file of tables/ has the types."""
    if own_columns:
        metrics["own_columns"] = own_columns.names
    begin(store, metrics, replacing, quiet=False)
    if own_columns:
        with failures_as(UsageError, f"Cannot write to {store.address}"):
            write_rows(store, _EMPTY, [], pa.schema([*TABLES, *own_columns]))


def lacked_columns(metrics: Metrics) -> list[str]:
    """Those of `FROM_THE_PAGE` that some tables are without, though their pages may have them."""
    return list(FROM_THE_PAGE if metrics["format_version"] == 1 else metrics.get("lacks", ()))


def _own_columns(store: Store) -> pa.Schema:
    with reading_parquet(store, _EMPTY) as reader:
        stored = reader.metadata.schema.to_arrow_schema()
    return pa.schema(field.remove_metadata() for field in stored if field.name not in TABLES.names)
