"""More features of a table's rows, since headers on sheets run deep and hold numbers."""

from typing import NamedTuple

import numpy as np

from tablejob.sheets.mark_bits import SORTS, Mark
from tablejob.sheets.planes import Array, Planes
from tablejob.structure.feature_space import Chain, FeatureSpace
from tablejob.structure.row_features import ROW_FEATURES

_VALUES = Mark.NUMBER | Mark.FILLER
_BODY_RUN = 3
_DEEPEST_HEADER = 20


_SIDES = ("no body", "before body", "in body")
_KINDS = ("bare", "values", "labels")
_BARE, _OF_VALUES, _OF_LABELS = range(len(_KINDS))
_FLAGS = ("after gap", "before gap", "first block", "constant")

SHEET_ROW_FEATURES = FeatureSpace(ROW_FEATURES)
_SIDE = SHEET_ROW_FEATURES.family("sheet: {}", _SIDES)
_SIDE_KIND = SHEET_ROW_FEATURES.family("sheet: {} {}", _SIDES, _KINDS)
_FLAG = SHEET_ROW_FEATURES.family("sheet: {}", _FLAGS)
_FLAG_SIDE_KIND = SHEET_ROW_FEATURES.family("sheet: {} {} {}", _FLAGS, _SIDES, _KINDS)
_OPENS_BODY = SHEET_ROW_FEATURES.family("sheet: opens body")
_BEFORE_KEYS = SHEET_ROW_FEATURES.family("sheet: before keys")
_BEFORE_KEYS_SIDE = SHEET_ROW_FEATURES.family("sheet: before keys {}", _SIDES)


class Cues(NamedTuple):
    side: int
    opens_body: bool
    is_before_keys: bool
    kind: int
    flags: list[bool]

    def add_to(self, chain: Chain) -> None:
        chain.add(_SIDE, self.side)
        chain.add(_SIDE_KIND, self.side, self.kind)
        for flag in (place for place, is_raised in enumerate(self.flags) if is_raised):
            chain.add(_FLAG, flag)
            chain.add(_FLAG_SIDE_KIND, flag, self.side, self.kind)
        if self.opens_body:
            chain.add(_OPENS_BODY)
        if self.is_before_keys:
            chain.add(_BEFORE_KEYS)
            chain.add(_BEFORE_KEYS_SIDE, self.side)


def row_cues(table: Planes) -> dict[int, Cues]:
    """By the row's number on the sheet."""
    table = table.filled()
    marks, starts = table.marks, table.cell_starts
    lower = marks[len(marks) // 3 :]
    holds_values = 2 * (lower & _VALUES != 0).sum(axis=0) > (lower != 0).sum(axis=0)
    filled = (starts & holds_values).sum(axis=1)
    values = (starts & holds_values & (marks & _VALUES != 0)).sum(axis=1)
    kinds = np.where(filled == 0, _BARE, np.where(2 * values > filled, _OF_VALUES, _OF_LABELS))
    body, keyed = _body_start(kinds), _keys_start(marks[:, 0] & SORTS)
    gaps = table.rows.gaps > 0
    is_first_block = np.cumsum(gaps) == 0
    texts = table.texts[:, 1:]
    is_constant = (filled > 2) & (
        (texts == texts.max(1, keepdims=True, initial=0)) | (texts == 0)
    ).all(1)
    facts = zip(
        kinds.tolist(),
        gaps.tolist(),
        [*gaps[1:].tolist(), False],
        is_first_block.tolist(),
        is_constant.tolist(),
        strict=True,
    )
    cues = {}
    for y, (number, (kind, *flags)) in enumerate(
        zip(table.rows.numbers.tolist(), facts, strict=True)
    ):
        side = 0 if body is None else 1 if y < body else 2
        cues[number] = Cues(side, y == body, y < keyed, kind, flags)
    return cues


def _body_start(kinds: Array) -> int | None:
    """The first row of values that is followed by more of them, and not by labels."""
    rows = np.flatnonzero(kinds != _BARE)[: _DEEPEST_HEADER + _BODY_RUN]
    is_values = (kinds[rows] == _OF_VALUES).tolist()
    return next((int(row) for n, row in enumerate(rows) if all(is_values[n : n + _BODY_RUN])), None)


def _keys_start(sorts: Array) -> int:
    """Where the dates, years or codes begin that fill the first column; 0 if none do."""
    usual = sorts[len(sorts) * 2 // 3]
    start = int((sorts == usual).argmax())
    is_key = usual and usual != Mark.TEXT and (sorts[start:] == usual).mean() > 0.8
    return start if is_key and start <= _DEEPEST_HEADER else 0
