"""Mend the ranges that the cuts leave, above all where text files have habits of their own."""

import numpy as np

from tablejob.sheets.mark_bits import Mark
from tablejob.sheets.planes import Array, Planes

_LONGEST_PREAMBLE = 60
_BODY_ROWS = 3
_MOST_TITLES = 4
_VALUES = Mark.NUMBER | Mark.DATE


def without_comments(planes: Planes) -> Planes:
    """Comment lines at the top go, but for a last one that names the columns below it."""
    is_comment = planes.marks[:, 0] & Mark.COMMENT != 0
    count = int(is_comment.argmin())
    if not count or is_comment[count:].mean() > 0.2:  # then "#12" is a value
        return planes
    last, below = planes.marks[count - 1], planes.marks[count]
    # "# of boats" is the name of a column too.
    is_as_wide = int(np.count_nonzero(last)) >= max(int(np.count_nonzero(below)), 2)
    is_header = is_as_wide and (_has_values(below) or not _has_values(planes.marks[count:]))
    return planes.band(count - is_header, len(planes.marks))


def without_preamble(planes: Planes) -> Planes:
    """Lines about the file go, if they stand directly above a whole header and its figures."""
    marks = planes.marks
    is_figures = 2 * (marks & _VALUES != 0).sum(axis=1) > (marks != 0).sum(axis=1)
    is_run = np.convolve(is_figures[:_LONGEST_PREAMBLE], np.ones(_BODY_ROWS))[_BODY_ROWS - 1 :]
    header = int((is_run == _BODY_ROWS).argmax()) - 1
    if header < 1 or _has_values(marks[header]):
        return planes
    used, above = marks[header + 1 :].any(axis=0), marks[:header]
    names = planes.texts[header, used]
    if not names.all() or len(set(names.tolist())) < len(names) or not above[:, 0].all():
        return planes
    strays = (marks[header] == 0) & ~used
    runs_over = bool(above[-1, strays].any())
    are_pairs = (
        not above[:, 2:].any() and _has_values(above[:, 1:2]) and not _has_values(above[:, 0])
    )
    are_keyed = bool((above[:, 0] & Mark.KEYED).all())
    return planes.band(header, len(marks)) if runs_over or are_pairs or are_keyed else planes


def without_banners(planes: Planes) -> Planes:
    """A first row that is one cell across all columns, the labels' too, is a title."""
    if planes.marks.shape[1] < 3:
        return planes
    is_banner = planes.marks.all(axis=1) & (planes.cell_starts[:, 1:].sum(axis=1) == 0)
    rest = planes.band(int(is_banner.argmin()), len(is_banner))
    return rest if rest.holds_table else planes


def without_titles(planes: Planes) -> Planes:
    """A few lone cells above a header are titles if they stand over labels, not over figures."""
    marks, starts = planes.marks, planes.cell_starts
    holds_labels = 2 * (marks & Mark.TEXT != 0).sum(axis=0) > (marks != 0).sum(axis=0)
    holds_labels[0] = True
    is_title = (starts.sum(axis=1) == 1) & (starts & holds_labels).any(axis=1)
    is_title[:-1] &= ~(marks[1:] & Mark.FROM_ABOVE).any(axis=1)
    count = int(is_title.argmin())
    if not 0 < count <= _MOST_TITLES or _has_values(marks[count]):
        return planes
    rest = planes.band(count, len(marks))
    return rest if rest.holds_table else planes


def is_continued(left: Planes, right: Planes) -> bool:
    """Whether one empty column is all that parts some columns from the records that they go with.

    They have the same rows under other names, and no key of their own.
    """
    if right.area.left - left.area.right != 1 or len(left.marks) < 4:
        return False
    if not np.array_equal(left.rows.numbers, right.rows.numbers):
        return False
    if not (left.marks[0].all() and right.marks[0].all()):
        return False
    if np.isin(right.texts[0], left.texts[0]).any():
        return False
    keys = right.texts[1:, 0]
    is_sparse = 2 * np.count_nonzero(right.marks[1:]) <= right.marks[1:].size
    return bool(is_sparse) or len(np.unique(keys)) < 0.7 * len(keys)


def _has_values(marks: Array) -> bool:
    return bool((marks & _VALUES).any())
