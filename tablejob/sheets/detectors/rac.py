"""The `rac` detector: Remove and Conquer (Koci et al., 2018), on cells that have their roles."""

from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from operator import or_

from tablejob.sheets.area import Area
from tablejob.sheets.detectors.regions import Graph, Region, region_graph
from tablejob.sheets.planes import Array, Planes

_LEAST_COVER = 0.5
_LEFTOVER_REACH = 2


def remove_and_conquer(planes: Planes, roles: Array) -> list[Area]:
    graph = region_graph(planes, roles)
    tables: list[set[Region]] = []
    leftovers: list[set[Region]] = []
    for part in _parts(graph, set(graph)):
        found = _conquer(graph, part)
        tables += found
        leftovers += _parts(graph, part.difference(*found))
    areas = _without_overlaps(tables)
    for leftover in leftovers:
        _attach(_around(leftover), areas)
    return areas


def _conquer(graph: Graph, part: set[Region]) -> list[set[Region]]:
    """Steps 5 and 6: take the headers of one connected part from the bottom up."""
    tables: list[set[Region]] = []
    free = set(part)
    for header in sorted((region for region in part if region.is_header), reverse=True):
        if header not in free:
            continue
        candidate = _below(graph, header, free)
        beside = [r for r in candidate if r.is_header and r.area.top < header.area.bottom]
        if _is_valid(beside, candidate):
            tables.append(candidate)
            free -= candidate
        elif tables and _continues(header, tables[-1], graph):
            tables[-1].add(header)
            free.remove(header)
    return tables


def _below(graph: Graph, header: Region, free: set[Region]) -> set[Region]:
    return _reached(graph, header, lambda r: r in free and r.area.top >= header.area.top)


def _is_valid(headers: list[Region], candidate: set[Region]) -> bool:
    headed = _columns(headers)
    data = _columns(region for region in candidate if not region.is_header)
    return len(headed) > 1 and bool(data) and len(headed & data) >= _LEAST_COVER * len(data)


def _continues(header: Region, table: set[Region], graph: Graph) -> bool:
    """Whether a header shares a column with the table, and no free data lies between them."""
    return any(other in table and other.is_header for other in graph[header])


def _without_overlaps(tables: list[set[Region]]) -> list[Area]:
    """Overlapping tables merge, unless data lies above the lower one's header."""
    areas: list[Area] = []
    open_tables: list[tuple[int, int]] = []  # where each is in `areas`, and where its data starts
    for table in sorted(tables, key=_around):
        area, data_top = _around(table), min(r.area.top for r in table if not r.is_header)
        open_tables = [entry for entry in open_tables if areas[entry[0]].bottom > area.top]
        for number, upper_data_top in open_tables:
            if (areas[number] & area).size and upper_data_top >= area.top:
                areas[number] |= area
                break
            if (areas[number] & area).size:
                areas[number] = areas[number]._replace(bottom=area.top)
        else:
            open_tables.append((len(areas), data_top))
            areas.append(area)
    return areas


def _attach(leftover: Area, areas: list[Area]) -> None:
    """Step 7: join the one nearest table to the left or right."""
    distances = {
        number: max(area.left - leftover.right, leftover.left - area.right, 0)
        for number, area in enumerate(areas)
        if (area & leftover).rows
    }
    least = min(distances.values(), default=0)
    nearest = [number for number, distance in distances.items() if distance == least]
    if len(nearest) == 1 and least <= _LEFTOVER_REACH:
        areas[nearest[0]] |= leftover


def _parts(graph: Graph, regions: set[Region]) -> Iterator[set[Region]]:
    unseen = set(regions)
    for region in sorted(regions):
        if region in unseen:
            part = _reached(graph, region, unseen.__contains__)
            unseen -= part
            yield part


def _reached(graph: Graph, start: Region, allowed: Callable[[Region], bool]) -> set[Region]:
    found, waiting = {start}, [start]
    while waiting:
        new = set(filter(allowed, graph[waiting.pop()] - found))
        found |= new
        waiting += new
    return found


def _around(regions: Iterable[Region]) -> Area:
    return reduce(or_, (region.area for region in regions))


def _columns(regions: Iterable[Region]) -> set[int]:
    return set().union(*{region.area.columns for region in regions})
