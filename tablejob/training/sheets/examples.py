"""What the models of a sheet learn from: cuts, cells and rows, each with its true answer."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from tablejob.sheets.area import Area
from tablejob.sheets.detectors.cell_roles import DATA, EMPTY, HEADER, METADATA, CellFeatures
from tablejob.sheets.detectors.cut_features import cut_features, doubtful_cuts
from tablejob.sheets.lines import FeatureMatrix
from tablejob.sheets.placed import Placed
from tablejob.sheets.planes import Array, Planes
from tablejob.sheets.sheet_roles import row_items
from tablejob.training.crf_fitting import LabelledChain
from tablejob.training.sheets.labelled import LabelledSheet
from tablejob.training.sheets.pieces import role_in_table

_UNLIMITED = 1 << 40
# Of the plain cases only so many are drawn from one sheet, or long tables would drown the rest.
_PLAIN_CUTS = 5
_TELLING_CUTS = 14
_CELLS = {METADATA: 4, HEADER: 6, DATA: 24}
_ROWS_AT_TOP, _ROWS_AT_END = 40, 10


@dataclass
class Examples:
    """`answers[name]` are pairs of features and truths for the trees of that name."""

    answers: dict[str, list[tuple[FeatureMatrix, Array]]] = field(default_factory=dict)
    rows: list[LabelledChain] = field(default_factory=list)

    def add(self, name: str, features: FeatureMatrix, truths: Array) -> None:
        self.answers.setdefault(name, []).append((features, truths))


def examples_of(sheets: Iterable[LabelledSheet], seed: int) -> Examples:
    examples, random = Examples(), np.random.default_rng(seed)
    for labelled in sheets:
        if labelled.sheet.rows:
            placed = Placed(labelled.sheet, _UNLIMITED)
            planes = Planes.of(placed, _UNLIMITED)
            _add_cuts(examples, planes, list(labelled.tables), random)
            _add_cells(examples, planes, labelled, random)
            examples.rows += _rows(placed, planes, labelled)
    return examples


def _add_cuts(
    examples: Examples, planes: Planes, tables: list[Area], random: np.random.Generator
) -> None:
    """Cut as the detector should, in some order, and note every line that it would ask about."""
    if not planes.holds_table:
        return
    tables = [table for table in tables if (table & planes.area).size]
    options = []
    for name, view in (("row cuts", planes), ("column cuts", planes.transposed())):
        across = view is not planes
        is_free = _free_lines(view, [table.columns if across else table.rows for table in tables])
        cuts = _sampled(view, doubtful_cuts(view), is_free, random)
        # Scraps are taken apart by rows; between their columns any answer will do.
        if len(cuts) and (tables or not across):
            examples.add(name, cut_features(view, cuts), is_free[cuts])
        if is_free.any():
            options.append((np.flatnonzero(is_free), across))
    if options and tables:
        cuts, across = options[0 if random.random() < 0.7 else -1]
        if random.random() < 0.3:
            cuts = np.unique(random.choice(cuts, len(cuts)))
        for part in planes.cut(cuts, across):
            _add_cuts(examples, part, tables, random)


def _free_lines(planes: Planes, tables: list[range]) -> Array:
    """Whether the line before each row runs through no table."""
    numbers = planes.rows.numbers
    is_free = np.arange(len(numbers)) > 0
    for lines in tables:
        is_free[1:] &= (numbers[:-1] < lines.start) | (numbers[1:] >= lines.stop)
    return is_free


def _sampled(planes: Planes, cuts: Array, is_free: Array, random: np.random.Generator) -> Array:
    is_lone = planes.cell_starts.sum(axis=1) < 2
    ends = is_free | (planes.rows.gaps > 0) | (np.arange(len(is_free)) == 0)
    is_telling = (ends | np.roll(ends, 1) | np.roll(ends, -1) | is_lone | np.roll(is_lone, 1))[cuts]
    groups = (
        (cuts[is_free[cuts]], _TELLING_CUTS),
        (cuts[is_telling & ~is_free[cuts]], _TELLING_CUTS),
        (cuts[~is_telling], _PLAIN_CUTS),
    )
    return np.sort(np.concatenate([random.permutation(some)[:most] for some, most in groups]))


def _true_cell_roles(planes: Planes, labelled: LabelledSheet) -> Array:
    roles = np.full(planes.marks.shape, METADATA)
    rows, columns = planes.rows.numbers, planes.columns.numbers
    for area, row_roles in labelled.tables.items():
        down, across = rows.searchsorted(area[::2]), columns.searchsorted(area[1::2])
        for row in range(*down):
            roles[row, slice(*across)] = HEADER if row_roles.get(rows[row]) == "H" else DATA
    return np.where(planes.marks, roles, EMPTY)


def _add_cells(
    examples: Examples, planes: Planes, labelled: LabelledSheet, random: np.random.Generator
) -> None:
    roles = _true_cell_roles(planes, labelled)
    drawn = [random.permutation(np.argwhere(roles == role))[:most] for role, most in _CELLS.items()]
    rows, columns = np.concatenate(drawn).T
    features, truths = CellFeatures(planes).at(rows, columns), roles[rows, columns]
    inside = np.flatnonzero(truths != METADATA)
    examples.add("cell in table", features, truths != METADATA)
    examples.add("cell is header", features.at(inside), truths[inside] == HEADER)


def _rows(placed: Placed, planes: Planes, labelled: LabelledSheet) -> Iterator[LabelledChain]:
    for area, roles in labelled.tables.items() if labelled.roles else ():
        grid = placed.grid(area)
        rows, chain = row_items(grid, area, planes)
        items = chain.items()
        truths = [role_in_table(roles, area.top + row, grid.row_texts(row)) for row in rows]
        middle = slice(_ROWS_AT_TOP, -_ROWS_AT_END)
        del items[middle], truths[middle]
        yield items, truths
