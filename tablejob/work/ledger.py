"""What an output has planned and what it has done, from which a run resumes.

It is all worked out from listings, plans and marks, so the output itself tells what is done.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

from tablejob.core.version import OUTPUT_FORMAT_VERSION
from tablejob.errors import UsageError
from tablejob.output.done_marks import DoneMark
from tablejob.output.formats import schema_of
from tablejob.output.mark_index import MarkIndex
from tablejob.output.metrics import Metrics
from tablejob.output.ownership import PARTS, PENDING, UNIT_NAME, WORK_FOLDER, own_files, stem_of
from tablejob.output.parquet import parquet_bytes
from tablejob.output.plans import Plans, Unit
from tablejob.output.summaries import Summary, merged
from tablejob.settings import Settings
from tablejob.storage.disk import UNFINISHED
from tablejob.storage.opening import Input
from tablejob.storage.store import Entry, Store
from tablejob.work.commit import ROW_FOLDERS, finish_pending
from tablejob.work.standing import is_due
from tablejob.work.units import Task


class Ledger:
    """Empty until `refresh`. The methods that write need a claim on their units."""

    def __init__(self, store: Store, settings: Settings, quiet: bool = True) -> None:
        self._store, self._settings, self._quiet = store, settings, quiet
        self._plans, self.index = Plans(store), MarkIndex(store, quiet)
        self._files: dict[str, Entry] = {}
        self._marks: dict[str, DoneMark] = {}
        self._unrecorded: set[str] = set()
        self._first_limits: dict[str, float] = {}
        self.format_version = OUTPUT_FORMAT_VERSION
        self.units: dict[str, Unit] = {}
        # For each unit, by source: the summaries whose rows are there.
        self._standing: dict[str, dict[str, Summary]] = {}

    def refresh(self, metrics: Metrics) -> None:
        self.format_version = metrics["format_version"]
        self._first_limits = metrics["written_by"][0]["limits"]
        self._files = own_files(self._store, quiet=self._quiet)
        self.units = self._plans.refresh(self._files)
        marks = (e for name, e in self._files.items() if name.startswith(("inputs/", PARTS)))
        self._marks = self.index.marks(marks)
        self._recover_units()
        self._check_accounted_for()
        pending = self._pending()
        self._standing = {
            name: {} if name in pending else self._standing_of(name, unit)
            for name, unit in self.units.items()
        }

    def units_of(self, inputs: Iterable[Input]) -> dict[str, Unit]:
        wanted = {item.source for item in inputs}
        return {name: u for name, u in self.units.items() if not wanted.isdisjoint(u.sources)}

    def unplanned(self, inputs: Sequence[Input]) -> list[Input]:
        planned = {source for unit in self.units.values() for source in unit.sources}
        return [item for item in inputs if item.source not in planned]

    def unread(self) -> list[str]:
        """The planned sources that have no result yet, not even a failure."""
        known, units = self._standing, self.units.items()
        return list({s: 0 for name, unit in units for s in unit.sources if s not in known[name]})

    def tasks(self, inputs: Sequence[Input]) -> list[Task]:
        """What remains to be done of these inputs; first what has never been tried."""
        wanted = {item.source: item for item in inputs}
        untried: list[Task] = []
        tried: list[Task] = []
        for name, unit in self.units.items():
            known, limits = self._standing[name], self._first_limits
            mine = (wanted[source] for source in unit.sources if source in wanted)
            if due := [i for i in mine if is_due(i, known.get(i.source), self._settings, limits)]:
                queue = tried if all(item.source in known for item in due) else untried
                queue.append(Task(unit, tuple(due), self.format_version))
        return untried + tried

    def summaries(self) -> list[Summary]:
        """One for each input that is committed: in one unit, or in all of its parts."""
        whole = (self._standing[name] for name, unit in self.units.items() if not unit.is_part)
        rows = [summary for known in whole for summary in known.values()]
        return rows + [mark.summaries[0] for mark in self._marks_of_wholes().values()]

    def unsettled(self) -> dict[str, DoneMark]:
        """The rows of inputs/ that inputs whose parts are all read should have, and lack."""
        marks = self._marks_of_wholes()
        return {name: m for name, m in marks.items() if not _is_same(m, self._marks.get(name))}

    def settle(self) -> None:
        for name, mark in self.unsettled().items():
            self._store.write(name, mark.packed(self.format_version))

    def repair(self, names: Collection[str]) -> bool:
        """Finish what killed runs left of these units. Returns whether there was anything."""
        recovered = [self.units[name] for name in names if name in self._unrecorded]
        for unit in recovered:
            if (file := unit.file("inputs")) not in self._files:
                self._store.write(file, self._marks[file].packed(self.format_version))
        self._plans.record(recovered)
        pending = self._pending().intersection(names)
        for name in pending:
            finish_pending(self._store, self.units[name])
        return bool(recovered or pending)

    def remove_unfinished(self, names: Collection[str]) -> None:
        for file in self._files:
            if file.startswith(UNFINISHED) and stem_of(file) in names:
                self._store.remove(file)

    def record(self, units: Sequence[Unit], retired: Sequence[Unit] = ()) -> None:
        """The rows of retired units go first, since the new ones will hold them again."""
        wholes = {Unit(unit.sources).file("inputs"): "inputs" for unit in retired}
        files = {u.file(folder): folder for folder in ("inputs", *ROW_FOLDERS) for u in retired}
        for name, folder in (wholes | files).items():
            if name in self._files:
                blank = parquet_bytes([], schema_of(folder, self.format_version))
                self._store.discard(name, blank)
        self._plans.record(units, retired)

    def _standing_of(self, name: str, unit: Unit) -> dict[str, Summary]:
        if not (mark := self._marks.get(unit.file("inputs"))):
            return {}
        files = {folder: self._files.get(f"{folder}/{name}.parquet") for folder in ROW_FOLDERS}
        sizes = {folder: entry.size for folder, entry in files.items() if entry}
        return {row["source"]: row for row in mark.standing(sizes, self._settings.keep)}

    def _pending(self) -> set[str]:
        marks = (e for e in self._files.values() if e.name.endswith(".inputs.parquet") and e.size)
        return {stem_of(entry.name) for entry in marks if entry.name.startswith(PENDING)}

    def _parts(self) -> dict[Unit, list[Unit]]:
        parts = defaultdict(list)
        for unit in self.units.values():
            if unit.is_part:
                parts[Unit(unit.sources)].append(unit)
        return parts

    def _marks_of_wholes(self) -> dict[str, DoneMark]:
        marks = {}
        for whole, parts in self._parts().items():
            if all(self._standing[part.name] for part in parts):
                own = [self._marks[part.file("inputs")]._replace(unit=list(part)) for part in parts]
                summary = merged([mark.summaries[0] for mark in own])
                marks[whole.file("inputs")] = DoneMark(
                    [summary], parts=[list(mark) for mark in own]
                )
        return marks

    def _recover_units(self) -> None:
        """Where plans are lost, each mark still tells its unit."""
        known = self.units.keys() | {whole.name for whole in self._parts()}
        self._unrecorded = set()
        for file, mark in list(self._marks.items()):
            if stem_of(file) not in known and not file.startswith(WORK_FOLDER):
                for unit, its_mark in _units_in(stem_of(file), mark):
                    self.units[unit.name] = unit
                    self._marks.setdefault(unit.file("inputs"), its_mark)
                    self._unrecorded.add(unit.name)

    def _check_accounted_for(self) -> None:
        known = self.units.keys() | self._plans.retired | {whole.name for whole in self._parts()}
        for file in self._files:
            is_of_a_unit = not file.startswith(WORK_FOLDER) and UNIT_NAME.fullmatch(stem_of(file))
            if is_of_a_unit and stem_of(file) not in known:
                raise UsageError(
                    f"Cannot resume {self._store.address}: no plan in {WORK_FOLDER}/ tells which "
                    f"inputs {file} holds. Put {WORK_FOLDER}/ back, or remove such files so that "
                    "their inputs are read again, or give --overwrite."
                )
        firsts = Counter(s for unit in self.units.values() if not unit.start for s in unit.sources)
        for source, count in firsts.most_common(1):
            if count > 1:
                raise UsageError(
                    f"Cannot resume {self._store.address}: runs at the same time have read "
                    f"{source} {count} times. Give --overwrite, or use `tablejob dedup`."
                )


def _units_in(name: str, mark: DoneMark) -> Iterator[tuple[Unit, DoneMark]]:
    for each in [DoneMark(*part) for part in mark.parts] if mark.parts else [mark]:
        unit = Unit.from_json(each.unit or [[row["source"] for row in each.summaries]])
        if mark.parts or unit.name == name:
            yield unit, each


def _is_same(mark: DoneMark, stored: DoneMark | None) -> bool:
    """Format 1 does not store every column."""

    def told(each: DoneMark) -> list[object]:
        rows = (row for part in each.parts or () for row in part[0])
        return [{**row, "product_version": None} for row in rows]

    return stored is not None and told(mark) == told(stored)
