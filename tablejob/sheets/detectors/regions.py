"""The graph of Remove and Conquer: rectangles of cells with one role, linked to those nearby."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import numpy as np

from tablejob.sheets.area import Area
from tablejob.sheets.detectors.cell_roles import DATA, HEADER
from tablejob.sheets.planes import WIDEST_GAP, Array, Planes


class Region(NamedTuple):
    area: Area  # on the sheet
    is_header: bool


Graph: TypeAlias = dict[Region, set[Region]]


def region_graph(planes: Planes, roles: Array) -> Graph:
    """Steps 2 to 4. A link to the left or right that would cross an empty column is never made."""
    regions, owners = _regions(planes, roles)
    graph: Graph = {region: set() for region in regions}
    down = _neighbours(owners.T, np.cumsum(planes.rows.gaps > WIDEST_GAP))
    across = _neighbours(owners, _strips(planes, owners))
    for first, second in {*down, *across}:
        graph[regions[first]].add(regions[second])
        graph[regions[second]].add(regions[first])
    return graph


def _regions(planes: Planes, roles: Array) -> tuple[list[Region], Array]:
    """The regions, and for each slot the number of the one that it lies in, or -1."""
    regions: list[Region] = []
    owners = np.full(roles.shape, -1)
    above: dict[tuple[int, int, int], int] = {}
    columns, apart = planes.columns.numbers.tolist(), planes.columns.gaps[1:] > 0
    for y, (row, gap) in enumerate(
        zip(planes.rows.numbers.tolist(), planes.rows.gaps, strict=True)
    ):
        current = {}
        for run in _runs(roles[y], apart):
            start, stop, role = run
            area = Area(row, columns[start], row + 1, columns[stop - 1] + 1)
            if run in above and not gap:
                number = above[run]
                regions[number] = Region(regions[number].area | area, role == HEADER)
            else:
                number = len(regions)
                regions.append(Region(area, role == HEADER))
            owners[y, start:stop] = current[run] = number
        above = current
    return regions, owners


def _runs(roles: Array, apart: Array) -> Iterator[tuple[int, int, int]]:
    edges = [0, *(np.flatnonzero((roles[1:] != roles[:-1]) | apart) + 1).tolist(), len(roles)]
    for start, stop in pairwise(edges):
        if roles[start] in (HEADER, DATA):
            yield start, stop, int(roles[start])


def _strips(planes: Planes, owners: Array) -> Array:
    """For each column, how many stretches of columns without header or data lie to its left."""
    return np.cumsum((planes.columns.gaps > 0) | (owners < 0).all(axis=0))


def _neighbours(owners: Array, strips: Array) -> Iterator[tuple[int, int]]:
    """The regions that follow each other along some row, within one strip of columns."""
    rows, columns = np.nonzero(owners >= 0)
    numbers = owners[rows, columns]
    linked = (rows[1:] == rows[:-1]) & (numbers[1:] != numbers[:-1])
    linked &= strips[columns[1:]] == strips[columns[:-1]]
    return zip(numbers[:-1][linked].tolist(), numbers[1:][linked].tolist(), strict=True)
