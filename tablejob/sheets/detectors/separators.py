"""The `separators` detector: cut where empty lines, borders or formats part two blocks.

It needs no model. Its weak spots are tables closer than its thresholds, and unformatted ones.
"""

import numpy as np

from tablejob.core.style import Style
from tablejob.sheets.area import Area
from tablejob.sheets.mark_bits import Mark
from tablejob.sheets.planes import WIDEST_GAP, Array, Planes

_SEPARATING_LINES = 2  # this many empty ones part two blocks, whatever the blocks hold
_ROUNDS = 4
_BORDERS = Style.BORDER_TOP | Style.BORDER_BOTTOM | Style.BORDER_LEFT | Style.BORDER_RIGHT


def find_by_separators(planes: Planes) -> list[Area]:
    blocks = [planes]
    for _ in range(_ROUNDS):
        count = len(blocks)
        bands = [band for block in blocks for band in block.cut(_row_cuts(block))]
        blocks = [part for band in bands for part in band.cut(_column_cuts(band), across=True)]
        if len(blocks) == count:
            break
    trimmed = (_without_margins(block) for block in blocks)
    return [block.area for block in trimmed if block and block.holds_table]


def _row_cuts(planes: Planes) -> Array:
    """Empty rows, where a lone cell counts as empty; one is enough before a new header."""
    full = np.flatnonzero(_is_full(planes))
    marks = planes.marks[full]
    empty = np.diff(planes.rows.places[full]) - np.diff(full)
    between = np.diff(planes.rows.places[full]) - 1
    has_numbers = (marks & Mark.NUMBER).sum(axis=1) > 0
    is_bordered, is_bold = (_mostly(marks, bits) for bits in (_BORDERS, Style.BOLD | Style.FILLED))
    changes = (is_bordered[1:] != is_bordered[:-1]) | (is_bold[1:] & ~is_bold[:-1])
    new_header = ~has_numbers[1:] & (has_numbers[:-1] | changes)
    under_data = np.cumsum(has_numbers)[:-1] > 0
    parted = (empty >= _SEPARATING_LINES) & (under_data | changes) | (between > 0) & new_header
    cuts: Array = full[1:][parted | (empty > WIDEST_GAP)]
    return cuts


def _column_cuts(planes: Planes) -> Array:
    """Empty columns; one is enough before a column of labels, or between unlike heights."""
    gaps, present = planes.columns.gaps, planes.marks != 0
    is_text = _mostly(planes.marks.T, Mark.TEXT)
    heights = present.sum(axis=0)
    unlike = np.abs(np.diff(heights, prepend=heights[0])) > heights.mean() / 2
    new_labels = is_text & ~np.roll(is_text, 1)
    return np.flatnonzero((gaps >= _SEPARATING_LINES) | (gaps > 0) & (new_labels | unlike))


def _is_full(planes: Planes) -> Array:
    full: Array = planes.cell_starts.sum(axis=1) > 1
    return full


def _mostly(marks: Array, bits: int) -> Array:
    most: Array = 2 * (marks & bits != 0).sum(axis=1) > (marks != 0).sum(axis=1)
    return most


def _without_margins(planes: Planes) -> Planes | None:
    """Titles and notes are the rows at either end with far fewer cells than the block's mean."""
    cells = planes.cell_starts.sum(axis=1)
    covered = (planes.marks != 0).sum(axis=1)
    full = np.flatnonzero((cells > 1) & (covered >= cells.mean() / 4))
    return planes.band(full[0], full[-1] + 1) if len(full) else None
