"""Cut the chosen rows of each split into shards of like size, which are written independently."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from tablejob.corpus.export.choosing import Choice
from tablejob.corpus.export.request import UNSPLIT
from tablejob.corpus.tables_file import TablesFile


class Stretch(NamedTuple):
    """Some of the rows of a choice."""

    file: TablesFile
    choice: Choice
    part: slice


class Shard(NamedTuple):
    """`first` is the number of its first table within the split."""

    split: str
    number: int
    of: int
    first: int
    stretches: list[Stretch]


def plan_shards(files: Sequence[TablesFile], choices: list[Choice], size: float) -> list[Shard]:
    """A split with no table has no shard, but an export with none has an empty one."""
    ordered = sorted(choices, key=lambda choice: (choice.split, choice.file))
    splits = groupby(ordered, key=lambda choice: choice.split)
    shards = [shard for _, of_split in splits for shard in _cut(files, list(of_split), size)]
    return shards or [Shard(UNSPLIT, 0, 1, 0, [])]


def _cut(files: Sequence[TablesFile], choices: list[Choice], size: float) -> Iterator[Shard]:
    total = sum(choice.size for choice in choices)
    count = max(math.ceil(total / size), 1)
    parts: dict[int, list[Stretch]] = {}
    before = 0
    for choice in choices:
        start = 0
        while start < choice.tables:
            # Whole numbers, with each row of a file taken to weigh the same.
            whole, at = total * choice.tables, before * choice.tables + start * choice.size
            number = at * count // whole
            left = (number + 1) * whole - at * count
            stop = min(start - (-left // (choice.size * count)), choice.tables)
            stretch = Stretch(files[choice.file], choice, slice(start, stop))
            parts.setdefault(number, []).append(stretch)
            start = stop
        before += choice.size
    first = 0
    for number, stretches in enumerate(parts.values()):
        yield Shard(choices[0].split, number, len(parts), first, stretches)
        first += sum(stretch.part.stop - stretch.part.start for stretch in stretches)
