"""Work units, and the plans that record them before they run. An input is in one unit only."""

import gzip
import hashlib
import json
import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, Self

from tablejob.errors import DamagedFile
from tablejob.output.ownership import PARTS, PENDING, PLANS, is_own_name
from tablejob.storage.several import in_order
from tablejob.storage.store import Store


class Unit(NamedTuple):
    """What one task reads and commits. A part of a file has a `start` or an `end`."""

    sources: tuple[str, ...]
    start: int = 0
    end: int | None = None

    @classmethod
    def from_json(cls, stored: Sequence[Any]) -> Self:
        return cls(tuple(stored[0]), *stored[1:])

    @property
    def is_part(self) -> bool:
        return (self.start, self.end) != (0, None)

    @property
    def name(self) -> str:
        """Its files are named so, which is why another attempt replaces them."""
        return _digest(json.dumps(self).encode())

    def file(self, folder: str) -> str:
        """inputs/ has one row for each input, so the marks of its parts wait elsewhere."""
        return f"{PARTS if self.is_part and folder == 'inputs' else folder}/{self.name}.parquet"

    def pending_file(self, folder: str) -> str:
        return f"{PENDING}/{self.name}.{folder}.parquet"


class _Plan(NamedTuple):
    """A plan may retire units of those with a lower `number`."""

    number: int
    units: dict[str, Unit]
    retired: list[str]


class Plans:
    """Each run adds a file of its own, so that shards can share an output."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._plans: dict[str, _Plan] = {}

    def refresh(self, files: Iterable[str]) -> dict[str, Unit]:
        """The units that the plans among these files leave in force, by name."""
        names = sorted(name for name in files if name.startswith(PLANS))
        plans = in_order(self._read, names, self._store.concurrency)
        self._plans = dict(zip(names, plans, strict=True))
        units: dict[str, Unit] = {}
        for plan in sorted(self._plans.values(), key=lambda plan: plan.number):
            for name in plan.retired:
                units.pop(name, None)
            units.update(plan.units)
        return units

    @property
    def retired(self) -> set[str]:
        return {name for plan in self._plans.values() for name in plan.retired}

    def names_ever_planned(self) -> set[str]:
        names: set[str] = set()
        for entry in self._store.files(PLANS):
            with suppress(DamagedFile):
                names.update(self._read(entry.name).units if is_own_name(entry.name) else ())
        return names

    def record(self, units: Sequence[Unit], retired: Sequence[Unit] = ()) -> None:
        if units:
            number = 1 + max((plan.number for plan in self._plans.values()), default=0)
            plan = {"number": number, "units": units, "retired": [unit.name for unit in retired]}
            text = json.dumps(plan).encode()
            self._store.write(f"{PLANS}/{_digest(text)}.json.gz", gzip.compress(text, 3))

    def _read(self, name: str) -> _Plan:
        if name in self._plans:
            return self._plans[name]
        packed = self._store.read(name)
        try:
            plan = [] if packed is None else json.loads(gzip.decompress(packed))
        except (OSError, EOFError, ValueError, zlib.error) as error:
            raise DamagedFile.at(f"{self._store.address}/{name}", error) from None
        if isinstance(plan, list):  # as the first release wrote it
            plan = {"number": 0, "units": plan, "retired": []}
        units = {unit.name: unit for unit in map(Unit.from_json, plan["units"])}
        return _Plan(plan["number"], units, plan["retired"])


def _digest(text: bytes) -> str:
    return hashlib.sha256(text).hexdigest()[:24]
