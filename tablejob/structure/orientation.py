"""Which leading columns hold labels, and whether those name attributes rather than records."""

from tablejob.core.buffers import Ints
from tablejob.core.style import Style
from tablejob.structure.body import Body, BodyColumn
from tablejob.structure.column_sorts import NAMING
from tablejob.structure.header_words import heads_attributes, heads_features
from tablejob.text.traits import NUMERIC, SORTS, TEXTUAL, Trait

_NO_VALUE = Trait.EMPTY | Trait.FROM_LEFT
_MOST_COLUMNS = 6


def label_columns(body: Body, kind: str) -> int:
    """How many of the body's columns hold labels. At least one is left for the data."""
    columns, marked = body.columns, 0
    if len(columns) < 2:
        return 0
    if kind == "entity" and body.header_texts and body.height == 1:
        return 0  # one record under its header
    while marked < len(columns) and _is_marked(columns[marked]):
        marked += 1
    marked %= len(columns)
    if not (marked or kind != "relational" or _is_stub(body)):
        return 0
    count = marked or 1
    while count + 1 < len(columns) and _is_subdivided(columns[:count], columns[count], kind):
        count += 1
    return count


def is_sideways(body: Body, kind: str, labels: int) -> bool:
    """An entity is; a relational table is if its values are alike along rows, not down columns."""
    if _lists_amounts(body):
        return False
    if kind == "entity":  # unless its header has names of its own, which turning would lose
        header = body.header_texts
        is_named = len(set(header) - {""}) > 1 and not any(map(heads_attributes, header))
        return labels > 0 and not is_named
    if kind == "matrix" or not body.columns:
        return False
    first = body.columns[0]
    values = body.columns[max(labels, 1) :][:_MOST_COLUMNS]
    if len(values) < 2 or body.height < 2 or first.share_with(TEXTUAL) < 0.9:
        return False
    is_announced = _announces_attributes(body, first)
    if not is_announced and not _may_be_attributes(body, first, values):
        return False
    shapes = Ints(len(values) * body.height)
    for column in values:
        for number in range(body.height):
            shapes.append(_shape(column, number))
    along = _likeness(shapes, body.height, 1, len(values), body.height)
    down = _likeness(shapes, len(values), body.height, body.height, 1)
    return along >= down if is_announced else along >= 0.7 and down <= min(along - 0.3, 0.5)


def _lists_amounts(body: Body) -> bool:
    """Whether all values are numbers of one kind, as in accounts: so each row is an item."""
    numbers = others = signs = 0
    patterns = Ints()
    for place in range(1, len(body.columns)):
        column = body.columns[place]
        for number in range(column.height):
            traits = column.traits(number)
            if traits & Trait.NUMBER and not traits & Trait.FROM_LEFT:
                numbers += 1
                patterns.append(column.pattern(number))
            elif column.is_currency(number):
                signs += 1
            elif not traits & (_NO_VALUE | Trait.MARK):
                others += 1
    if numbers < 2 or 8 * others > numbers:
        return False
    if signs:
        return True
    first = body.columns[0]
    is_long = body.height > 4 and first.share_with(Trait.LABEL | Trait.COLON) < 0.2
    is_alike = patterns.count(patterns.commonest()) == patterns.size
    return is_alike and is_long and not first.ends_with_style(Style.TH)


def _may_be_attributes(body: Body, first: BodyColumn, values: list[BodyColumn]) -> bool:
    """Amounts in various units under a whole header are as often a list, as of ingredients."""
    if max([column.sorts.distinct() for column in values]) < 2:
        return False
    if not body.header_texts or not body.header_texts[0] or first.share_with(Trait.LABEL) >= 0.25:
        return True
    return min([column.share_with(NUMERIC) for column in values]) < 0.9


def _announces_attributes(body: Body, first: BodyColumn) -> bool:
    """Whether the first column is the only header there is, or is headed "Feature" or the like."""
    if body.header_texts:
        names_attributes = body.header_count(Trait.LABEL, len(body.header_texts)) > 0
        return heads_features(body.header_texts[0]) and not names_attributes
    # Bold alone is as often the name of a record.
    is_header = first.ends_with_style(Style.TH) or first.share_with(Trait.LABEL | Trait.COLON) > 0.3
    return is_header and _is_marked(first)


def _is_marked(column: BodyColumn) -> bool:
    return column.is_emphasised() or column.share_with(Trait.COLON) > 0.6


def _is_stub(body: Body) -> bool:
    """Whether the first column names rows, as under a blank corner or beside mostly figures."""
    first = body.columns[0]
    if first.share_with(NAMING) < 0.7:
        return False
    if body.header_texts and not body.header_texts[0]:
        return True
    filled = figures = 0
    for place in range(1, len(body.columns)):
        column = body.columns[place]
        filled += column.sorts.size > 0
        figures += column.sorts.commonest() & (NUMERIC | Trait.MARK) != 0
    return 2 * figures > filled


def _is_subdivided(outer: list[BodyColumn], inner: BodyColumn, kind: str) -> bool:
    """Whether the labels so far name groups of rows, which the next column tells apart."""
    if inner.share_with(NAMING) <= 0.7:
        return False
    if inner.any_traits & Trait.FROM_LEFT:
        return kind != "entity"
    if kind == "entity" and not outer[-1].any_traits & Trait.TALL:
        return False
    grouped = 0
    for number in range(1, inner.height):
        changed = filled = 0
        for place in range(len(outer)):
            column = outer[place]
            changed += column.keys.at(number) != column.keys.at(number - 1)
            filled += column.keys.at(number) != 0
        grouped += not changed or not filled
    return 4 * grouped >= inner.height


def _shape(column: BodyColumn, number: int) -> int:
    """0 where there is no value."""
    traits = column.traits(number)
    if traits & _NO_VALUE or (traits & Trait.MARK and column.text(number) in "-–—"):
        return 0
    if traits & NUMERIC:
        return column.pattern(number)
    return TEXTUAL if traits & TEXTUAL else traits & SORTS


def _likeness(shapes: Ints, lines: int, line_step: int, length: int, step: int) -> float:
    """The share of neighbouring values, along some lines, that have the same shape."""
    pairs = alike = 0
    for line in range(lines):
        before = 0
        for place in range(length):
            if shape := shapes.at(line * line_step + place * step):
                pairs, alike, before = pairs + (before != 0), alike + (before == shape), shape
    return alike / pairs if pairs else 0.0
