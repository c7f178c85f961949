"""Sort the rows of an index by archive, so that each task can fetch its own from the output.

The captures go from task to task and into _work/captures/; the driver sees one row an archive.
Files there are named by what they hold, so runs that plan at the same time do no harm.
"""

import hashlib
import json
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, Protocol, TypeAlias

import pyarrow as pa
import pyarrow.compute as pc

from tablejob.errors import DamagedFile, JobStopped, TablejobError, UsageError
from tablejob.output import folder
from tablejob.output.ownership import CAPTURE_PLANS
from tablejob.output.parquet import write_rows
from tablejob.output.parquet_reader import read_groups
from tablejob.settings import Settings
from tablejob.storage.addresses import is_http, without_secrets
from tablejob.storage.captures import Shelf, Wanted, packed
from tablejob.storage.ranges import shared_among
from tablejob.storage.store import Store
from tablejob.work.capture_rows import by_file, note

Batches: TypeAlias = Iterable[pa.RecordBatch]
RowsOf: TypeAlias = Callable[[str, Settings], Batches]

# One row for each archive, and the notes of capture_rows.py.
ARCHIVES = pa.schema(
    {
        **dict.fromkeys(("file", "digest", "shelf", "failure"), pa.string()),
        **dict.fromkeys(("pages", "size", "requests", "start", "end", "skipped"), pa.int64()),
    }
)
# How a failure in a task says whether the call was at fault.
_WRONG_CALL = "usage: "


class Planner(Protocol):
    @property
    def cores(self) -> int: ...

    def regrouped(
        self,
        lanes: Sequence[list[str]],
        scan: Callable[[list[str]], Batches],
        gather: Callable[[Batches], Iterator[pa.RecordBatch]],
    ) -> list[dict[str, Any]]:
        """`scan` each lane in a task, and `gather` those rows sorted by file, into `ARCHIVES`."""


class CapturePlan(NamedTuple):
    name: str
    rows: list[dict[str, Any]]

    @property
    def skipped(self) -> int:
        return sum(row["skipped"] or 0 for row in self.rows)

    @property
    def is_empty(self) -> bool:
        return not self._archives and not self.skipped

    @property
    def digest(self) -> str:
        """The same for the same captures, in any order and in any format."""
        return digest_of([(row["file"], row["digest"]) for row in self._archives])

    @property
    def files(self) -> set[str]:
        return {self.name, *(row["shelf"] for row in self._archives)}

    def wanted(self, store: Store | None) -> Iterator[tuple[str, Wanted]]:
        """By archive. Without a store, they only tell their cost."""
        for row in self._archives:
            shelf = Shelf(store, row["shelf"], row["start"], row["end"]) if store else ()
            yield row["file"], Wanted(row["pages"], row["size"], row["requests"], shelf)

    @property
    def _archives(self) -> list[dict[str, Any]]:
        return sorted((row for row in self.rows if row["file"]), key=lambda row: row["file"])


def digest_of(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:24]


def stored_plan(store: Store, key: str) -> CapturePlan | None:
    """None unless it is whole: what is lost can be planned again."""
    files = {entry.name: entry for entry in store.files(CAPTURE_PLANS)}
    if entry := files.get(_name_of(key)):
        with suppress(DamagedFile):
            groups = read_groups(store, entry, ARCHIVES)
            plan = CapturePlan(entry.name, [row for group in groups for row in group.to_pylist()])
            return plan if plan.files <= files.keys() else None
    return None


def new_plan(
    store: Store | None,
    key: str,
    addresses: Sequence[str],
    rows_of: RowsOf,
    settings: Settings,
    planner: Planner,
) -> CapturePlan:
    """Without a store, nothing is written."""
    downloads = [address for address in addresses if is_http(address)]
    settings = shared_among(min(planner.cores, len(downloads)), settings)
    lanes = [downloads[lane :: settings.max_downloads] for lane in range(settings.max_downloads)]
    lanes = [*filter(None, lanes), *([each] for each in addresses if not is_http(each))]
    rows = planner.regrouped(lanes, partial(_scan, rows_of, settings), partial(_gather, store))
    for failure in (row["failure"] for row in rows if row["failure"]):
        kind = UsageError if failure.startswith(_WRONG_CALL) else JobStopped
        raise kind(failure.removeprefix(_WRONG_CALL))
    if store:
        write_rows(store, _name_of(key), rows, ARCHIVES)
    return CapturePlan(_name_of(key), rows)


def _name_of(key: str) -> str:
    return f"{CAPTURE_PLANS}/{key}.parquet"


def _scan(rows_of: RowsOf, settings: Settings, lane: list[str]) -> Iterator[pa.RecordBatch]:
    """A failure is returned, since Spark would answer an exception by trying again."""
    try:
        for address in lane:
            with folder.failures_as(JobStopped, f"Cannot read {without_secrets(address)}"):
                yield from rows_of(address, settings)
    except TablejobError as error:
        yield note(failure=_WRONG_CALL * isinstance(error, UsageError) + str(error))


def _gather(store: Store | None, batches: Batches) -> Iterator[pa.RecordBatch]:
    rows: list[dict[str, Any]] = []
    notes: list[dict[str, Any]] = []

    def without_notes(batch: pa.RecordBatch) -> pa.RecordBatch:
        found = batch.filter(pc.is_null(batch["file"])).to_pylist()
        notes.extend({"skipped": row["length"], "failure": row["failure"]} for row in found)
        return batch.filter(pc.is_valid(batch["file"]))

    with tempfile.TemporaryFile() as shelf:
        for file, captures in by_file(map(without_notes, batches)):
            if file != without_secrets(file):  # the plan is stored, and they must not be
                told = f"{without_secrets(file)} holds secrets; give them in --base-url instead."
                notes.append({"failure": _WRONG_CALL + told})
                continue
            data, start = packed(captures), shelf.tell()
            rows.append(
                {
                    **Wanted.of(captures)._replace(held=())._asdict(),
                    "file": file,
                    "digest": digest_of(captures),
                    "start": start,
                    "end": start + shelf.write(data),
                }
            )
        name = f"{CAPTURE_PLANS}/{digest_of(rows)}.captures"
        try:
            with folder.failures_as(UsageError, f"Cannot write to {store and store.address}"):
                if store and rows:
                    store.put(name, shelf)
        except UsageError as error:
            notes.append({"failure": f"{_WRONG_CALL}{error}"})
    yield pa.RecordBatch.from_pylist([*({**row, "shelf": name} for row in rows), *notes], ARCHIVES)
