"""A large file that has changed may no longer fall apart where its plan cut it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from tablejob.archives.splitting import cuts_near
from tablejob.core.tally import Tally
from tablejob.output.plans import Unit
from tablejob.pipeline.reading import read_input
from tablejob.settings import Settings
from tablejob.storage.opening import Input
from tablejob.work.units import Task


def miscut(
    tasks: Sequence[Task], units: Iterable[Unit], settings: Settings
) -> dict[Input, list[Unit]]:
    """The inputs of these tasks that must be planned anew, each with the parts that it has."""
    parts = defaultdict(list)
    for unit in units:
        if unit.is_part:
            parts[unit.sources[0]].append(unit)
    items = dict.fromkeys(task.inputs[0] for task in tasks if task.unit.is_part)
    # The parts of a file that is of no use now stay, and with them its rows.
    return {
        item: parts[item.source]
        for item in items
        if not _cuts_hold(item, parts[item.source]) and _is_readable(item, settings)
    }


def _cuts_hold(item: Input, parts: Sequence[Unit]) -> bool:
    cuts = sorted(part.start for part in parts if part.start)
    with suppress(OSError), Path(item.address).open("rb") as file:
        return cuts_near(file, cuts) == cuts
    return False


def _is_readable(item: Input, settings: Settings) -> bool:
    tally = Tally()
    next(read_input(item, settings, tally), None)
    return not tally.failed
