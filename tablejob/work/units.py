"""Group inputs into work units of like size: one input, many tiny ones, or part of a large one."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from tablejob.archives.sniff import is_archive_name
from tablejob.archives.splitting import cuts_near
from tablejob.core.version import OUTPUT_FORMAT_VERSION
from tablejob.errors import InputFailed
from tablejob.output.plans import Unit
from tablejob.settings import MIB, Settings
from tablejob.storage.addresses import is_http, scheme_of
from tablejob.storage.downloads import RemoteFile
from tablejob.storage.opening import Input, open_address

# Enough that no core waits long for the last one, and few enough that starting them is cheap.
_UNITS_PER_CORE = 4
_SMALLEST_UNIT, _LARGEST_GROUP = 32 * MIB, 256 * MIB
# What opening a file costs, as bytes that could be read in that time.
_LOCAL_OPENING, _REMOTE_OPENING = 32 << 10, 1 << 20
_MOST_UNPROBED = 200
_PROBES = 5


class Task(NamedTuple):
    """A unit, and those of its inputs that are still to be read."""

    unit: Unit
    inputs: tuple[Input, ...]
    format_version: int = OUTPUT_FORMAT_VERSION

    @property
    def downloads(self) -> bool:
        return any(is_http(item.address) for item in self.inputs)


def plan_units(inputs: Sequence[Input], cores: int, settings: Settings) -> list[Unit]:
    weights = _weights(inputs, settings)
    share = sum(weights) // (_UNITS_PER_CORE * cores if cores > 1 else 1)
    part_size = settings.unit_bytes or max(share, _SMALLEST_UNIT)
    # Even a small job should give each core something to do.
    small_job_share = max(sum(weights) // cores, MIB)
    group_size = settings.unit_bytes or min(part_size, _LARGEST_GROUP, small_job_share)
    units: list[Unit] = []
    group: list[str] = []
    filled = 0
    for item, weight in zip(inputs, weights, strict=True):
        if weight >= group_size:
            units += _parts(item, part_size)
            continue
        if filled + weight / 2 > group_size:
            units.append(Unit(tuple(group)))
            group, filled = [], 0
        group.append(item.source)
        filled += weight
    return [*units, Unit(tuple(group))] if group else units


def tasks_for(
    units: Sequence[Unit], inputs: Sequence[Input], format_version: int = OUTPUT_FORMAT_VERSION
) -> list[Task]:
    by_source = {item.source: item for item in inputs}
    return [
        Task(unit, tuple(by_source[source] for source in unit.sources), format_version)
        for unit in units
    ]


def plan_lanes(inputs: Sequence[Input], cores: int, settings: Settings) -> list[list[Task]]:
    """The partitions of a DataFrame. Downloads share as many as may run at once."""
    tasks = tasks_for(plan_units(inputs, cores, settings), inputs)
    downloads, cap = [task for task in tasks if task.downloads], settings.max_downloads
    lanes = [downloads[lane::cap] for lane in range(min(cap, len(downloads)))]
    return lanes + [[task] for task in tasks if not task.downloads]


def _parts(item: Input, part_size: int) -> Iterator[Unit]:
    cuts: list[int] = []
    count = round((item.size or 0) / part_size)
    if item.size and count > 1 and not item.wanted and not scheme_of(item.address):
        with suppress(OSError), Path(item.address).open("rb") as file:  # reported when it is read
            cuts = cuts_near(file, [item.size * number // count for number in range(1, count)])
    for start, end in pairwise([0, *cuts, None]):
        yield Unit((item.source,), start or 0, end)


def _weights(inputs: Sequence[Input], settings: Settings) -> list[int]:
    whole = (item for item in inputs if not item.wanted)
    unsized = [item for item in whole if item.size is None and scheme_of(item.address)]
    archives = [item for item in unsized if is_archive_name(item.source.partition("?")[0])]
    # Where all else is unknown, a remote file gets a unit to itself.
    typical = (
        _typical_size(archives or unsized, settings) if len(unsized) > _MOST_UNPROBED else None
    )
    guess = max(_LARGEST_GROUP, settings.unit_bytes or 0) if typical is None else typical
    return [_weight(item, guess) for item in inputs]


def _weight(item: Input, guess: int) -> int:
    is_remote = bool(scheme_of(item.address))
    opening = _REMOTE_OPENING if is_remote else _LOCAL_OPENING
    if item.wanted:
        return item.wanted.size + item.wanted.requests * opening
    return (guess * is_remote if item.size is None else item.size) + opening


def _typical_size(inputs: Sequence[Input], settings: Settings) -> int | None:
    """The largest of a few files, since asking for each would double the requests."""
    impatient = replace(settings, max_tries=1, timeout_seconds=min(settings.timeout_seconds, 4))
    sizes = []
    for item in inputs[:: max(len(inputs) // _PROBES, 1)][:_PROBES]:
        with suppress(InputFailed), open_address(item.address, impatient) as file:
            assert isinstance(file, RemoteFile)
            sizes.append(file.size)
    return max(filter(None, sizes), default=None)
