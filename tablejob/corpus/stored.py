"""An output folder, opened for reading."""

from os import PathLike
from typing import NamedTuple

from tablejob.corpus.tables_file import TablesFile
from tablejob.errors import UsageError
from tablejob.output.folder import existing_run, failures_as
from tablejob.output.mark_index import stored_summaries
from tablejob.output.metrics import Metrics
from tablejob.output.ownership import EMPTY_FILE, is_within_own_folders
from tablejob.output.parquet_reader import parquet_files
from tablejob.output.summaries import Summary
from tablejob.settings import Settings
from tablejob.storage.opening import store_at
from tablejob.storage.store import Store


class Corpus(NamedTuple):
    """`files` are those that tables/ held at the opening, though a run may still add more."""

    store: Store
    metrics: Metrics
    files: list[TablesFile]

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

    def owns(self, address: str) -> bool:
        """Whether writing there would change the corpus."""
        return is_within_own_folders(self.store, address)


def open_corpus(address: str | PathLike[str], settings: Settings | None = None) -> Corpus:
    store = store_at(address, settings)
    metrics = existing_run(store)
    with failures_as(UsageError, f"Cannot read {store.address}"):
        listed = parquet_files(store, "tables")
    if not listed and metrics["finished"]:  # even an empty run has a file
        raise UsageError(f"{store.address} is incomplete: it has no Parquet file in tables/.")
    filled = (entry for entry in listed if entry.name != f"tables/{EMPTY_FILE}")
    return Corpus(store, metrics, [TablesFile(store, entry.name, entry.size) for entry in filled])
