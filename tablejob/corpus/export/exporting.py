"""An export from start to end. Its files are the same wherever the two passes run."""

import math
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence
from typing import Any, Protocol

from tablejob.core.version import VERSION
from tablejob.corpus.export import destination
from tablejob.corpus.export.card import render_card
from tablejob.corpus.export.choosing import Chosen, choose
from tablejob.corpus.export.destination import CARD, DATA, INDEX, LINES, PIECES
from tablejob.corpus.export.request import MARKDOWN, ExportRequest
from tablejob.corpus.export.shards import Shard, plan_shards
from tablejob.corpus.export.writers import Assignment, Census, ShardWriter
from tablejob.corpus.outcomes import left_out_for_null
from tablejob.corpus.stored import Corpus, not_shared
from tablejob.corpus.tables_file import TablesFile
from tablejob.errors import TablejobError, UsageError
from tablejob.output.folder import failures_as
from tablejob.storage.several import counting, in_order
from tablejob.storage.store import Store

# In the bytes that the rows take in the corpus. As text they take some eight times as many.
_PARQUET_SHARD_BYTES = 256_000_000
_TEXT_SHARD_BYTES = 32_000_000


class Passes(Protocol):
    """Where the two passes run."""

    is_parallel: bool

    def choose(
        self, files: Sequence[TablesFile], request: ExportRequest, weighed: Container[str]
    ) -> Chosen: ...

    def write(self, writer: ShardWriter, assignments: Sequence[Assignment]) -> Iterable[Census]: ...


class OneCore:
    is_parallel = False

    def choose(
        self, files: Sequence[TablesFile], request: ExportRequest, weighed: Container[str]
    ) -> Chosen:
        return choose(files, request, weighed)

    def write(self, writer: ShardWriter, assignments: Sequence[Assignment]) -> Iterable[Census]:
        return map(writer, counting(assignments, "Writing", False, len(assignments)))


class Export:
    """Making one checks the call, and writes nothing."""

    def __init__(
        self, corpus: Corpus, store: Store, request: ExportRequest, overwrite: bool = False
    ) -> None:
        if corpus.owns(store.address):
            raise UsageError(f"The output would write over {corpus.store.address}; choose another.")
        request.filters.check_against(corpus)
        self._corpus, self._store, self._request = corpus, store, request
        own_markdown = MARKDOWN.name in corpus.own_columns.names
        self._writer = ShardWriter(store, request, request.schema_for(corpus), own_markdown)
        self._failure = f"Cannot write to {store.address}"
        with failures_as(UsageError, self._failure):
            destination.check_free(store, request, overwrite)

    def run(self, passes: Passes) -> dict[str, Any]:
        """Gives export.json, which says `finished` only when all is written."""
        store, request = self._store, self._request
        manifest = self._manifest()
        with failures_as(UsageError, self._failure):
            destination.begin(store, manifest)
        chosen = passes.choose(self._corpus.files, request, self._writer.stored.names)
        shards = plan_shards(self._corpus.files, chosen.choices, self._shard_bytes(passes))
        assignments = self._assignments(shards)
        census: Census = defaultdict(Counter)
        for of_shard in passes.write(self._writer, assignments):
            for name, counts in of_shard.items():
                census[name].update(counts)
        self._corpus.check_unchanged()
        manifest.update(finished=True, **self._counts(chosen))
        with failures_as(TablejobError, self._failure):
            self._gather([assignment.name for assignment in assignments])
            if request.has_card:
                card = render_card(self._corpus, request, self._writer.schema, manifest, census)
                store.write(CARD, card.encode(errors="replace"))
            destination.write_manifest(store, manifest)
            destination.remove_emptied(store)
        return manifest

    def _manifest(self) -> dict[str, Any]:
        return {
            "format_version": self._request.format_version,
            "product_version": VERSION,
            "job": "export",
            "format": self._request.form,
            "corpus": self._corpus.store.address,
            "filters": self._request.filters.described(),
            **self._request.described(),
        }

    def _counts(self, chosen: Chosen) -> dict[str, Any]:
        splits = self._request.splits
        by_split = Counter(dict.fromkeys(splits.weights if splits else (), 0))
        for choice in chosen.choices:
            by_split[choice.split] += choice.tables
        more = {
            "tables_by_split": splits and dict(by_split),
            "left_out_for_null": left_out_for_null(chosen.outcomes),
        }
        return {
            "tables": by_split.total(),
            **{name: value for name, value in more.items() if value},
        }

    def _shard_bytes(self, passes: Passes) -> float:
        if self._request.form == "parquet":
            return _PARQUET_SHARD_BYTES
        return _TEXT_SHARD_BYTES if self._request.is_sharded or passes.is_parallel else math.inf

    def _assignments(self, shards: Sequence[Shard]) -> list[Assignment]:
        """Where the export is one file, several shards are pieces of it."""
        folder, form = DATA if self._request.is_sharded else PIECES, self._request.form
        if folder == PIECES and len(shards) == 1:
            return [Assignment(shards[0], self._single_file, leads=True)]
        return [
            Assignment(
                each, f"{folder}/{each.split}-{each.number:05}-of-{each.of:05}.{form}", not at
            )
            for at, each in enumerate(shards)
        ]

    def _gather(self, names: list[str]) -> None:
        store = self._store
        if not all(in_order(store.stat, names, store.concurrency)):
            raise not_shared(store)
        if len(names) > 1 and not self._request.is_sharded:
            destination.join(store, names, self._single_file)

    @property
    def _single_file(self) -> str:
        return INDEX if self._request.form == "csv" else LINES
