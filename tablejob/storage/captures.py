"""Captures: single records of an archive, which an index names by their offsets and lengths."""

import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import IO, NamedTuple, Self

from tablejob.errors import DamagedFile
from tablejob.storage.ranges import RangedFile
from tablejob.storage.store import Store

# Fetching a gap this small is cheaper than another request.
_GAP_BYTES = 64 << 10


class Capture(NamedTuple):
    """With no `length` its place is unknown, as for a loose page, and only its `url` tells it."""

    offset: int
    length: int
    url: str | None
    language: str | None


class Run(NamedTuple):
    """Captures that one request fetches."""

    start: int
    end: int
    captures: list[Capture]


class Shelf(NamedTuple):
    """Where in a store the `packed` captures of one archive lie."""

    store: Store
    name: str
    start: int
    end: int

    def captures(self) -> list[Capture]:
        with self.store.ranges(self.name) as ranges:
            data = ranges.read(self.start, self.end)
        try:
            return [Capture(*row) for row in json.loads(zlib.decompress(data))]
        except zlib.error as error:
            raise DamagedFile.at(f"{self.store.address}/{self.name}", error) from None


class Wanted(NamedTuple):
    """The captures of one input and their cost. A driver holds only their shelf."""

    pages: int
    size: int
    requests: int
    held: Shelf | tuple[Capture, ...]

    @classmethod
    def of(cls, captures: Sequence[Capture]) -> Self:
        runs = runs_of(captures)
        return cls(len(captures), sum(r.end - r.start for r in runs), len(runs), tuple(captures))

    def captures(self) -> Sequence[Capture]:
        return self.held.captures() if isinstance(self.held, Shelf) else self.held


def distinct(captures: Iterable[Capture]) -> list[Capture]:
    """Each record once, in order. A language on which its rows disagree is not the crawl's."""
    found: dict[tuple[int, int, str], Capture] = {}
    for capture in captures:
        key = (capture.offset, capture.length, "" if capture.length else capture.url or "")
        if (known := found.setdefault(key, capture)) != capture:
            found[key] = capture._replace(
                url=max(known.url or "", capture.url or "") or None,
                language=known.language if known.language == capture.language else None,
            )
    return [found[key] for key in sorted(found)]


def packed(captures: Sequence[Capture]) -> bytes:
    return zlib.compress(json.dumps(captures).encode(), 1)


def runs_of(captures: Iterable[Capture]) -> list[Run]:
    runs: list[Run] = []
    for capture in captures:
        end = capture.offset + capture.length
        if runs and capture.offset - runs[-1].end <= _GAP_BYTES:
            runs[-1].captures.append(capture)
            runs[-1] = runs[-1]._replace(end=max(end, runs[-1].end))
        else:
            runs.append(Run(capture.offset, end, [capture]))
    return runs


def fetched(file: IO[bytes], captures: Sequence[Capture]) -> Iterator[tuple[Capture, bytes]]:
    """Each capture with its bytes, which are fewer where the file ends too soon."""
    for run in _requests(file, captures):
        if isinstance(file, RangedFile):
            file.confine(run.start, run.end)
        for capture in run.captures:
            file.seek(capture.offset)
            yield capture, file.read(capture.length)


def _requests(file: IO[bytes], captures: Sequence[Capture]) -> Iterator[Run]:
    """The first answer tells the file's size; if over half is wanted, the rest is one stream."""
    runs = runs_of(captures)
    yield from runs[:1]
    size, rest = file.told_size if isinstance(file, RangedFile) else None, runs[1:]
    if rest and size and 2 * sum(capture.length for capture in captures) > size:
        yield Run(rest[0].start, rest[-1].end, [each for run in rest for each in run.captures])
    else:
        yield from rest
