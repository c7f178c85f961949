"""More features of a table's rows, since headers on sheets run deep and hold numbers."""

from functools import cache

import numpy as np

from tablejob.sheets.grid import Array, Grid
from tablejob.sheets.marks import SORTS, Mark
from tablejob.structure.crf import Group

_VALUES = Mark.NUMBER | Mark.FILLER
_BODY_RUN = 3
_DEEPEST_HEADER = 20


def row_cues(table: Grid) -> dict[int, Group]:
    """By the row's number on the sheet."""
    table = table.filled()
    marks, starts = table.marks, table.cell_starts
    lower = marks[len(marks) // 3 :]
    holds_values = 2 * (lower & _VALUES != 0).sum(axis=0) > (lower != 0).sum(axis=0)
    filled = (starts & holds_values).sum(axis=1)
    values = (starts & holds_values & (marks & _VALUES != 0)).sum(axis=1)
    kinds = np.where(filled == 0, "bare", np.where(2 * values > filled, "values", "labels"))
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
    for y, (number, fact) in enumerate(zip(table.rows.numbers.tolist(), facts, strict=True)):
        side = "no body" if body is None else "before body" if y < body else "in body"
        cues[number] = _cues(side, y == body, y < keyed, *fact)
    return cues


@cache
def _cues(side: str, opens: bool, unkeyed: bool, kind: str, *flags: bool) -> Group:
    names = ("after gap", "before gap", "first block", "constant")
    raised = [name for name, flag in zip(names, flags, strict=True) if flag]
    cues = [side, f"{side} {kind}", *raised, *(f"{name} {side} {kind}" for name in raised)]
    cues += ["opens body"] * opens + ["before keys", f"before keys {side}"] * unkeyed
    return frozenset(f"sheet: {cue}" for cue in cues)


def _body_start(kinds: Array) -> int | None:
    """The first row of values that is followed by more of them, and not by labels."""
    rows = np.flatnonzero(kinds != "bare")[: _DEEPEST_HEADER + _BODY_RUN]
    is_values = (kinds[rows] == "values").tolist()
    return next((int(row) for n, row in enumerate(rows) if all(is_values[n : n + _BODY_RUN])), None)


def _keys_start(sorts: Array) -> int:
    """Where the dates, years or codes begin that fill the first column; 0 if none do."""
    usual = sorts[len(sorts) * 2 // 3]
    start = int((sorts == usual).argmax())
    is_key = usual and usual != Mark.TEXT and (sorts[start:] == usual).mean() > 0.8
    return start if is_key and start <= _DEEPEST_HEADER else 0
