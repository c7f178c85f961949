"""Score ranges and row roles against the labels."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tablejob.sheets.area import Area
from tablejob.sheets.placed import Placed
from tablejob.sheets.planes import Planes
from tablejob.sheets.sheet_model import SheetModel
from tablejob.sheets.sheet_roles import roles_by_row, sheet_roles
from tablejob.training.folds import grouped_folds
from tablejob.training.scores import Score
from tablejob.training.sheets.composing import composed_sheets
from tablejob.training.sheets.labelled import LabelledSheet
from tablejob.training.sheets.pieces import Piece
from tablejob.training.sheets.training import fit, pieces_by_site, training_examples

OVERLAP = 0.9
_UNLIMITED = 1 << 40


class SheetOutcome(NamedTuple):
    """What a detector and the row model made of one sheet."""

    truth: LabelledSheet
    ranges: list[Area]
    roles: dict[int, str]


def outcome_of(labelled: LabelledSheet, model: SheetModel, detector: str) -> SheetOutcome:
    if not labelled.sheet.rows:
        return SheetOutcome(labelled, [], {})
    placed = Placed(labelled.sheet, _UNLIMITED)
    planes = Planes.of(placed, _UNLIMITED)
    ranges = model.ranges(planes, detector)
    roles = (
        dict(enumerate(sheet_roles(model.row_roles, placed.grid(area), area, planes), area.top))
        for area in ranges
    )
    return SheetOutcome(labelled, ranges, roles_by_row(roles))


def range_score(outcomes: Sequence[SheetOutcome], least_overlap: float) -> Score:
    hits = found = true = 0
    for truth, ranges, _ in outcomes:
        unmatched = list(ranges)
        for table in truth.tables:
            best = max(unmatched, key=table.overlap, default=None)
            if best and table.overlap(best) >= least_overlap:
                unmatched.remove(best)
                hits += 1
        found, true = found + len(ranges), true + len(truth.tables)
    return Score(hits, found - hits, true - hits)


def role_scores(outcomes: Sequence[SheetOutcome]) -> dict[str, Score]:
    """Over the labelled rows; one outside every table that was found counts as N."""
    pairs = [
        (role, found.get(row, "N"))
        for truth, _, found in outcomes
        for row, role in truth.roles.items()
    ]
    return {role: Score.of_class(role, pairs) for role in "HDN"}


def held_out(
    sheets: Sequence[LabelledSheet], from_pages: Sequence[Piece], folds: int, seed: int
) -> Iterator[tuple[list[int], SheetModel]]:
    """For each fold the numbers of its sheets, and a model that has seen nothing of their sites."""
    fold_of = grouped_folds([labelled.site for labelled in sheets], folds, seed)
    members = [[n for n, own in enumerate(fold_of) if own == fold] for fold in range(folds)]
    parts = [
        training_examples([sheets[n] for n in numbers], from_pages, seed + fold)
        for fold, numbers in enumerate(members)
    ]
    for fold, numbers in enumerate(members):
        yield numbers, SheetModel.from_content(fit(parts[:fold] + parts[fold + 1 :]))


def composed_of(sheets: Sequence[LabelledSheet], seed: int) -> list[LabelledSheet]:
    """As many busy sheets as there are `sheets`, pasted together from their tables."""
    sources = pieces_by_site(sheets)
    return list(composed_sheets(sources, len(sheets), f"score {seed}")) if sources else []
