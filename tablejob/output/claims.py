"""Claims keep two runs off the same work, with no more than a store's writing and listing.

A run writes its claim and then looks at the others. Of two rivals at least one sees the other
and steps back, and of two that step back at least one finds the way free.
"""

import gzip
import json
import random
import sys
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from tablejob.errors import JobStopped, UsageError
from tablejob.output.holders import Holder
from tablejob.output.ownership import CLAIMS, LOCKS, is_own_name, stem_of
from tablejob.storage.store import Entry, Store

BEAT_SECONDS = 10.0
# A holder on another machine counts as dead when it has not been heard from for so long.
SILENCE_SECONDS = 90.0
_LONGEST_LOOK_SECONDS = 5.0

_held_here: set[str] = set()


class Scope(NamedTuple):
    """With no `recipe`, the whole output. Else some inputs, and the units that they are in."""

    recipe: str | None = None
    sources: frozenset[str] = frozenset()
    units: frozenset[str] = frozenset()

    def meets(self, other: "Scope") -> bool:
        return self.excludes(other) or not self.units.isdisjoint(other.units)

    def excludes(self, other: "Scope") -> bool:
        is_alike = self.recipe is not None and self.recipe == other.recipe
        return not is_alike or not self.sources.isdisjoint(other.sources)


class _Other(NamedTuple):
    holder: Holder
    scope: Scope
    beat: Entry | None
    since: float  # when its beat was last seen to change, or first seen


class RunClaim:
    """A rival with the same inputs is refused; one that only shares a unit or a lock waits."""

    def __init__(self, store: Store, folder: str = CLAIMS) -> None:
        self._store, self._folder = store, folder
        self._name, self._scope = "", Scope()
        self._released = threading.Event()
        self._beating: threading.Thread | None = None
        self._is_lost = False
        # How long the killed runs whose claims this one cleared away had run.
        self.inherited_seconds = 0.0

    def take(self, scope: Scope) -> None:
        self._scope = scope
        while True:
            self._announce()
            rivals = self._rivals()
            if not rivals:
                return
            self.release()
            self._outwait(rivals)

    def check(self) -> None:
        if self._is_lost:
            raise JobStopped(
                f"Another run has taken over {self._store.address}, since this one was not heard "
                f"from for {SILENCE_SECONDS:g} s."
            )

    def release(self) -> None:
        if self._beating:
            self._released.set()
            self._beating.join()
            self._beating = None
        if name := self._name:
            self._name = ""
            _held_here.discard(name)
            with suppress(OSError):  # the next run clears it away
                self._clear(name, self._listing())

    def is_alone(self) -> bool:
        """Whether no other run may be at work. A rival of a claim that is held is not."""
        return all(
            _has_ended(name, other.holder) or (self._name and self._scope.meets(other.scope))
            for name, other in self._others(self._listing())
        )

    def _announce(self) -> None:
        scope = self._scope
        self._name, self._released = uuid.uuid4().hex, threading.Event()
        _held_here.add(self._name)
        terms = [Holder.this_process(), scope.recipe, list(scope.sources), list(scope.units)]
        packed = gzip.compress(json.dumps(terms).encode(), compresslevel=1)
        self._store.write(self._file(self._name, "claim"), packed)
        self._beating = threading.Thread(target=self._beat, daemon=True)
        self._beating.start()

    def _beat(self) -> None:
        started = time.monotonic()
        while not self._released.wait(BEAT_SECONDS):
            with suppress(OSError):
                if self._file(self._name, "claim") not in self._listing():
                    self._is_lost = True
                    return
                seconds = time.monotonic() - started
                self._store.write(self._file(self._name, "beat"), str(seconds).encode())

    def _others(self, files: dict[str, Entry]) -> Iterator[tuple[str, _Other]]:
        for name in {stem_of(file) for file in files} - {self._name}:
            if packed := self._store.read(self._file(name, "claim")):
                holder, recipe, sources, units = json.loads(gzip.decompress(packed))
                scope = Scope(recipe, frozenset(sources), frozenset(units))
                beat = files.get(self._file(name, "beat"))
                yield name, _Other(Holder(*holder), scope, beat, time.monotonic())

    def _rivals(self) -> dict[str, _Other]:
        rivals, files = {}, self._listing()
        for name, other in self._others(files):
            if _has_ended(name, other.holder):
                self._inherit(name, files)
            elif self._scope.meets(other.scope):
                rivals[name] = other
        return rivals

    def _outwait(self, rivals: dict[str, _Other]) -> None:
        pause, is_told = 0.02, self._folder == LOCKS
        while True:
            time.sleep(pause * random.uniform(0.5, 1.5))  # so that two do not meet again
            files = self._listing()
            looked = {name: self._look(name, rival, files) for name, rival in rivals.items()}
            if not (rivals := {name: rival for name, rival in looked.items() if rival}):
                return
            if pause > 1 and not is_told:
                holder, is_told = next(iter(rivals.values())).holder, True
                print(f"tablejob: Waiting for the claim of {holder} to end.", file=sys.stderr)
            pause = min(pause * 1.5, _LONGEST_LOOK_SECONDS)

    def _look(self, name: str, rival: _Other, files: dict[str, Entry]) -> _Other | None:
        """The rival as it is now; None if it has gone."""
        if self._file(name, "claim") not in files:
            return None
        beat, now = files.get(self._file(name, "beat")), time.monotonic()
        is_silent = not rival.holder.is_on_this_machine and beat in (None, rival.beat)
        if _has_ended(name, rival.holder) or (is_silent and now - rival.since > SILENCE_SECONDS):
            self._inherit(name, files)
            return None
        if is_silent:
            return rival
        if self._folder == CLAIMS and self._scope.excludes(rival.scope):
            raise UsageError(
                f"Another run ({rival.holder}) is writing to {self._store.address}; only runs of "
                "other inputs with the same settings can share it. Wait until that one has ended."
            )
        return rival._replace(beat=beat, since=now)

    def _inherit(self, name: str, files: dict[str, Entry]) -> None:
        self.inherited_seconds += float(self._store.read(self._file(name, "beat")) or 0)
        self._clear(name, files)

    def _clear(self, name: str, files: dict[str, Entry]) -> None:
        for file in (self._file(name, "beat"), self._file(name, "claim")):
            if file in files:
                self._store.discard(file)

    def _listing(self) -> dict[str, Entry]:
        entries = self._store.files(self._folder)
        return {entry.name: entry for entry in entries if entry.size and is_own_name(entry.name)}

    def _file(self, name: str, kind: str) -> str:
        return f"{self._folder}/{name}.{kind}"


@contextmanager
def claimed(store: Store, scope: Scope | None = None, folder: str = CLAIMS) -> Iterator[RunClaim]:
    claim = RunClaim(store, folder)
    try:
        claim.take(scope or Scope())
        yield claim
    finally:
        claim.release()


def _has_ended(name: str, holder: Holder) -> bool:
    return name not in _held_here if holder == Holder.this_process() else holder.has_ended
