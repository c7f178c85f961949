"""What an output has planned and what it has done, from which a run resumes.

Units are recorded before they run and never regrouped, so a rerun writes the same file names.
"""

import gzip
import hashlib
import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from tablejob.archives.splitting import cuts_near
from tablejob.errors import UsageError
from tablejob.output import schema
from tablejob.output.parquet import write_rows
from tablejob.output.store import Store
from tablejob.output.summaries import Summary, merged, read_summaries
from tablejob.storage.opening import Input
from tablejob.work.units import PARTS_FOLDER, Task, Unit

_PLANS = "_work/plans"


def is_done(item: Input, summary: Summary | None) -> bool:
    """An input whose size has changed since is read again."""
    if not summary or summary["status"] != "done":
        return False
    return None in (item.size, summary["size"]) or item.size == summary["size"]


class Ledger:
    def __init__(self, store: Store, fresh: bool = False) -> None:
        self._store = store
        self.units: list[Unit] = []
        self._summaries: dict[str, list[Summary]] = {}
        if not fresh:
            for name in store.names(_PLANS):
                plan = json.loads(gzip.decompress(store.read(name) or b""))
                self.units += (Unit(tuple(sources), start, end) for sources, start, end in plan)
            self._read_summaries()

    def unplanned(self, inputs: Sequence[Input]) -> list[Input]:
        planned = {source for unit in self.units for source in unit.sources}
        return [item for item in inputs if item.source not in planned]

    def record(self, units: Sequence[Unit]) -> None:
        """Each run adds a file of its own, so that shards can share an output."""
        if units:
            plan = json.dumps(units).encode()
            name = f"{_PLANS}/{hashlib.sha256(plan).hexdigest()[:24]}.json.gz"
            self._store.write(name, gzip.compress(plan, compresslevel=3))
            self.units += units

    def tasks(self, inputs: Sequence[Input]) -> list[Task]:
        """What remains to be done of these inputs; first what has never been tried."""
        wanted = {item.source: item for item in inputs}
        tasks = []
        for unit in self.units:
            known = {row["source"]: row for row in self._summaries.get(unit.summary_file, ())}
            mine = (wanted[source] for source in unit.sources if source in wanted)
            if left := tuple(item for item in mine if not is_done(item, known.get(item.source))):
                if unit.start and known:
                    _check_cut(left[0], unit.start, known[left[0].source])
                tasks.append(Task(unit, left))
        return sorted(tasks, key=lambda task: task.unit.summary_file in self._summaries)

    def settle(self) -> list[Summary]:
        """Give each input whose parts are all read its row in inputs/; return all rows there."""
        self._read_summaries()
        parts: dict[Unit, list[list[Summary]]] = defaultdict(list)
        for unit in filter(lambda unit: unit.is_part, self.units):
            parts[Unit(unit.sources)].append(self._summaries.get(unit.summary_file, []))
        for whole, found in parts.items():
            if all(found):
                rows = self._summaries[whole.summary_file] = [merged([row for (row,) in found])]
                write_rows(self._store, whole.summary_file, rows, schema.INPUTS)
        files = (rows for name, rows in self._summaries.items() if name.startswith("inputs/"))
        return [row for rows in files for row in rows]

    def _read_summaries(self) -> None:
        self._summaries.clear()
        for folder in ("inputs", PARTS_FOLDER):
            self._summaries.update(read_summaries(self._store, folder))


def _check_cut(item: Input, cut: int, summary: Summary) -> None:
    """A file that only grew, or was only mended, can still be cut where it was."""
    if item.size is not None and item.size != summary["size"]:
        with Path(item.address).open("rb") as file:
            if cuts_near(file, [cut]) != [cut]:
                raise UsageError(
                    f"{item.source} has changed since it was read in parts; give --overwrite."
                )
