"""An output folder, opened for reading."""

from os import PathLike
from typing import NamedTuple

from tablejob.corpus.files import TablesFile
from tablejob.errors import UsageError
from tablejob.output.folder import existing_run, failures_as, own_addresses
from tablejob.output.metrics import Metrics
from tablejob.output.parquet import parquet_files
from tablejob.output.store import Store, store_at
from tablejob.output.summaries import Summary, read_summaries
from tablejob.settings import Settings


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

    def summaries(self) -> list[Summary]:
        with failures_as(UsageError, f"Cannot read {self.store.address}"):
            return [row for _, rows in read_summaries(self.store) for row in rows]

    def owns(self, address: str) -> bool:
        """Whether writing there would change the corpus."""
        return f"{address}/".startswith(own_addresses(self.store))


def open_corpus(address: str | PathLike[str], settings: Settings | None = None) -> Corpus:
    store = store_at(address, settings)
    metrics = existing_run(store)
    with failures_as(UsageError, f"Cannot read {store.address}"):
        names = parquet_files(store, "tables")
    if not names and metrics["finished"]:  # even an empty run has a file
        raise UsageError(f"{store.address} is incomplete: it has no Parquet file in tables/.")
    return Corpus(store, metrics, [TablesFile(store, name) for name in names])
