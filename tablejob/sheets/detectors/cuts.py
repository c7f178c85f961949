"""The `learned` detector: cut the sheet apart along the lines that run through no table.

Two models of boosted trees judge the lines between rows and between columns. The surest cuts are
made first, and each part is then judged afresh on its own, so that a table beside another is seen
without it. What can be cut no further is a table, or a scrap such as a title or a note.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

import numpy as np

from tablejob.sheets.area import Area
from tablejob.sheets.detectors.cut_features import cut_features, doubtful_cuts
from tablejob.sheets.detectors.mending import (
    is_continued,
    without_banners,
    without_comments,
    without_preamble,
    without_titles,
)
from tablejob.sheets.lines import FeatureMatrix
from tablejob.sheets.planes import WIDEST_GAP, Array, Planes

Judge: TypeAlias = Callable[[FeatureMatrix], Array]

_LIKELY = 0.5
_SURE = 0.9
_CERTAIN = 0.99  # such a cut between rows is made without a look at the columns
_MARGIN = 0.1
# Every round looks at each slot once, so this keeps the time linear.
_ROUNDS = 12


class Cutter(NamedTuple):
    """Each judge gives the probability that a line runs through no table."""

    rows: Judge
    columns: Judge

    def find(self, planes: Planes) -> list[Area]:
        areas: list[Area] = []
        before = None
        for part in self._parts(without_comments(planes), _ROUNDS):
            is_joined = before is not None and is_continued(before, part)
            areas.append(areas.pop() | part.area if is_joined else part.area)
            before = part
        return areas

    def _parts(self, planes: Planes, rounds: int) -> Iterator[Planes]:
        if not planes.holds_table:
            return
        cuts, chances = _judged(planes, self.rows)
        across = False
        if chances.max(initial=0) < _CERTAIN:
            others = _judged(planes.transposed(), self.columns)
            if across := others[1].max(initial=0) > chances.max(initial=0):
                cuts, chances = others
        best = chances.max(initial=0)
        if best < _LIKELY or not rounds:
            yield without_titles(without_banners(without_preamble(planes)))
            return
        least = max(min(best - _MARGIN, _SURE), _LIKELY) if rounds > _ROUNDS // 2 else _LIKELY
        for part in planes.cut(cuts[chances >= least], across):
            yield from self._parts(part, rounds - 1)


def _judged(planes: Planes, judge: Judge) -> tuple[Array, Array]:
    cuts = doubtful_cuts(planes)
    if not len(cuts):
        return cuts, np.zeros(0)
    return cuts, np.maximum(judge(cut_features(planes, cuts)), planes.rows.gaps[cuts] > WIDEST_GAP)
