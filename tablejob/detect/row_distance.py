"""How far apart the markup of two rows is, from 0 to 1 (Jabour, 2011)."""

from collections.abc import Callable
from typing import AnyStr

from Levenshtein import distance

from tablejob.detect.tree_matching import matching_size
from tablejob.html.markup import Markup

RowDistance = Callable[[Markup, int, int], float]


def tag_distance(markup: Markup, first: int, second: int) -> float:
    """DG: edits between the two lists of tags, over the longer list's length."""
    if _have_same_tags(markup, first, second):
        return 0.0
    return _edit_share(markup.row_tags(first), markup.row_tags(second))


def character_distance(markup: Markup, first: int, second: int) -> float:
    """DC: the same between the joined names of the tags, character by character."""
    if _have_same_tags(markup, first, second):
        return 0.0
    return _edit_share(_joined_names(markup, first), _joined_names(markup, second))


def tree_distance(markup: Markup, first: int, second: int) -> float:
    """DT: 1 minus the size of the simple tree matching, over the larger tree's size."""
    larger = max(markup.row_size(first), markup.row_size(second))
    return 1 - matching_size(markup, first, second) / larger


def _edit_share(first: AnyStr, second: AnyStr) -> float:
    edits: int = distance(first, second)
    return edits / max(len(first), len(second))


def _have_same_tags(markup: Markup, first: int, second: int) -> bool:
    size = markup.row_size(first)
    return size == markup.row_size(second) and markup.tags.repeats(
        markup.row_first_tag[first], markup.row_first_tag[second], size
    )


def _joined_names(markup: Markup, row: int) -> str:
    return "".join([markup.tag_names[tag] for tag in markup.row_tags(row)])
