"""Which leading columns hold labels, and whether those name attributes rather than records."""

from collections.abc import Sequence
from itertools import pairwise

from tablejob.core.cell import Style
from tablejob.structure import words
from tablejob.structure.binning import commonest
from tablejob.structure.body import Body, BodyColumn
from tablejob.structure.kinds import heads_attributes, unit_of
from tablejob.structure.traits import NUMERIC, SORTS, TEXTUAL, Trait

_NAMING = TEXTUAL | Trait.YEAR | Trait.DATE
_NO_VALUE = Trait.EMPTY | Trait.FROM_LEFT
_MOST_COLUMNS = 6


def label_columns(body: Body, kind: str) -> int:
    """How many of the body's columns hold labels. At least one is left for the data."""
    columns = body.columns
    if len(columns) < 2:
        return 0
    marked = next((n for n, column in enumerate(columns) if not _is_marked(column)), 0)
    if kind == "entity" and body.header_texts and len(columns[0].texts) == 1:
        return 0  # one record under its header
    if not (marked or kind != "relational" or _is_stub(body)):
        return 0
    count = marked or 1
    while count + 1 < len(columns) and _is_subdivided(columns[:count], columns[count], kind):
        count += 1
    return count


def is_sideways(body: Body, kind: str, labels: int) -> bool:
    """An entity is; a relational table is if its values are alike along rows, not down columns."""
    if kind == "entity":  # unless its header has names of its own, which turning would lose
        header = body.header_texts
        is_named = len(set(header) - {""}) > 1 and not any(map(heads_attributes, header))
        return labels > 0 and not is_named
    if kind == "matrix" or not body.columns:
        return False
    first, values = body.columns[0], body.columns[max(labels, 1) :][:_MOST_COLUMNS]
    if len(values) < 2 or len(first.texts) < 2 or first.share_with(TEXTUAL) < 0.9:
        return False
    announced = _announces_attributes(body)
    if not announced and all(len(set(column.sorts)) < 2 for column in values):
        return False
    columns = [list(map(_shape, column.texts, column.traits)) for column in values]
    along, down = _likeness(list(zip(*columns, strict=True))), _likeness(columns)
    return along >= down if announced else along >= 0.7 and down <= min(along - 0.3, 0.5)


def _announces_attributes(body: Body) -> bool:
    """Whether the first column is the only header there is, or is headed "Feature" or the like."""
    if body.header_texts:
        names_attributes = any(mask & Trait.LABEL for mask in body.header_traits[1:])
        return body.header_texts[0].lower() in words.FEATURES and not names_attributes
    first = body.columns[0]
    # Bold alone is as often the name of a record.
    is_header = first.styles[-1] & Style.TH or first.share_with(Trait.LABEL | Trait.COLON) > 0.3
    return bool(is_header) and _is_marked(first)


def _is_marked(column: BodyColumn) -> bool:
    return column.is_emphasised or column.share_with(Trait.COLON) > 0.6


def _is_stub(body: Body) -> bool:
    """Whether the first column names rows, as under a blank corner or beside mostly figures."""
    first, *others = body.columns
    if first.share_with(_NAMING) < 0.7:
        return False
    if body.header_texts and not body.header_texts[0]:
        return True
    sorts = [commonest(column.sorts) for column in others if column.sorts]
    return 2 * sum(1 for sort in sorts if sort & (NUMERIC | Trait.MARK)) > len(sorts)


def _is_subdivided(outer: Sequence[BodyColumn], inner: BodyColumn, kind: str) -> bool:
    """Whether the labels so far name groups of rows, which the next column tells apart."""
    if any(mask & Trait.FROM_LEFT for mask in inner.traits) and inner.share_with(_NAMING) > 0.7:
        return kind != "entity"
    if kind == "entity" and not any(mask & Trait.TALL for mask in outer[-1].traits):
        return False
    labels = list(zip(*[column.texts for column in outer], strict=True))
    grouped = sum(below == above or not any(below) for above, below in pairwise(labels))
    return 4 * grouped >= len(labels) and inner.share_with(_NAMING) > 0.7


def _shape(text: str, traits: int) -> str | None:
    if traits & _NO_VALUE or (traits & Trait.MARK and text in "-–—"):
        return None
    if traits & NUMERIC:
        return unit_of(text)
    return "text" if traits & TEXTUAL else str(traits & SORTS)


def _likeness(lines: Sequence[Sequence[str | None]]) -> float:
    """The share of neighbouring values that have the same shape."""
    pairs = [first == second for line in lines for first, second in pairwise(filter(None, line))]
    return sum(pairs) / len(pairs) if pairs else 0.0
