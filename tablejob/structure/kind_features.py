"""The features from which a table's kind is told. Each is named for the table's shape too."""

from collections.abc import Sequence
from math import ceil

from tablejob.core.buffers import Ints
from tablejob.core.style import Style
from tablejob.structure.binning import bit_length, share
from tablejob.structure.body import Body, BodyColumn
from tablejob.structure.choices import FLAGS, SHARES, SORT_NAMES
from tablejob.structure.feature_space import Chain, Family, FeatureSpace
from tablejob.structure.first_row import is_series
from tablejob.structure.header_words import heads_attributes, heads_features, names_times
from tablejob.structure.row_contents import sort_place
from tablejob.text.figures import pattern_of
from tablejob.text.traits import NUMERIC, TEXTUAL, Trait

KIND_FEATURES = FeatureSpace()

_MOST_COLUMNS = 8
_PAIR, _HEADED, _BARE = range(3)


def _family(template: str, *choices: Sequence[object]) -> Family:
    shapes = ("pair", "wide headed", "wide bare")
    return KIND_FEATURES.family("{} " + template, shapes, *choices)


_ALWAYS, _ONE_COLUMN = KIND_FEATURES.family("always"), KIND_FEATURES.family("one column")
_HEADERS, _COUNTS = ("bare", "headed"), ("few", "many")
_HEADER, _WIDTH = _family("{}", _HEADERS), _family("width {}", range(6))
_ONE_ROW = _family("one row {} {}", FLAGS, _HEADERS)

_FIRST_SORT, _FIRST_LABELS = _family("first {}", SORT_NAMES), _family("first labels {}", range(4))
_EMPHASISED, _DISTINCT, _COLONS, _LONG, _LOWER_CASE, _TH, _LINKS = range(7)
_FIRST = _family(
    "first {} {}", ("emphasised", "distinct", "colons", "long", "lower case", "th", "links"), FLAGS
)
_THIRD_KEYS, _SPANS = _family("keys in the third column"), _family("spans {}", FLAGS)
_STEADY = _family("steady {}", SHARES)

_SORTS = _family("{} sorts {}", _COUNTS, range(5))
_START_ALIKE = _family("{} {} start alike {}", _COUNTS, ("figures", "text"), range(4))
_LENGTHS_DIFFER = _family("{} lengths differ {}", _COUNTS, range(5))
_SHORTEST, _LONG_VALUES = _family("shortest {}", range(7)), _family("long values {}", SHARES)
_YES_OR_NO = _family("yes or no {}", FLAGS)
_NAMES_ATTRIBUTES = _family("header names attributes {}", range(3))
_HEADER_IS_FULL = _family("header is full {}", FLAGS)

_VALUES = _family("values {} {}", SORT_NAMES, SHARES)
_ONE_UNIT = _family("numbers of one unit {}", FLAGS)
_ONE_SIZE = _family("numbers of one unit {} and size {}", FLAGS, FLAGS)
_SHARED_VALUES = _family("columns share values {}", SHARES)
_CORNER, _SCALE = _family("corner {}", FLAGS), _family("header is a scale")
_HEADER_LABELS = _family("header labels {}", SHARES)
_HEADER_WORDS = _family("header words {}", SHARES)

_MEASURES = ("none", "numbers", "amounts", "marks", "few words")
_NO_MEASURE, _NUMBERS, _AMOUNTS, _MARKS, _FEW_WORDS = range(len(_MEASURES))
_MEASURE = _family("one measure {} under labels {}", _MEASURES, FLAGS)
_MEASURE_CORNER = _family("one measure {} corner {}", _MEASURES, ("blank", "features", "named"))
_ONE_RECORD = _family("one record {}", ("narrow", "wide"))


def filled_columns(body: Body) -> list[BodyColumn]:
    return [column for column in body.columns if column.sorts.size]


def kind_features(body: Body) -> Chain:
    """A chain of one item."""
    chain, columns = Chain(1), filled_columns(body)[:_MOST_COLUMNS]
    chain.add(_ALWAYS)
    if len(columns) < 2:
        chain.add(_ONE_COLUMN)
    else:
        _add_by_shape(chain, body, columns[0], columns[1:])
    chain.end_item()
    return chain


def _add_by_shape(chain: Chain, body: Body, first: BodyColumn, others: list[BodyColumn]) -> None:
    values, is_headed = sum([column.sorts.size for column in others]), len(body.header_texts) > 0
    is_pair = values < 1.5 * body.height and len(set(body.header_texts) - {""}) < 3
    shape = _PAIR if is_pair else _HEADED if is_headed else _BARE
    _add_stub(chain, shape, first)
    if shape == _PAIR:
        _add_keys(chain, shape, first)
        _add_values_of_pairs(chain, others)
        _add_header_of_pairs(chain, body.header_texts)
        chain.add(_MEASURE, shape, _one_measure(others), first.share_with(Trait.LABEL) > 0.2)
    elif shape == _HEADED:
        _add_values(chain, others)
        _add_header(chain, body)
        _add_measure(chain, body, _one_measure(others) if len(others) > 1 else _NO_MEASURE)
    else:
        _add_keys(chain, shape, first)
        _add_more_keys(chain, others)
    if is_headed and body.height == 1:
        chain.add(_ONE_RECORD, _HEADED, len(others) > 2)
    chain.add(_HEADER, shape, is_headed)
    chain.add(_WIDTH, shape, min(len(others) + 1, 5))
    chain.add(_ONE_ROW, shape, body.height == 1, is_headed)


def _add_stub(chain: Chain, shape: int, first: BodyColumn) -> None:
    chain.add(_FIRST_SORT, shape, sort_place(first.sorts.commonest()))
    chain.add(_FIRST, shape, _EMPHASISED, first.is_emphasised())
    chain.add(_FIRST, shape, _DISTINCT, first.keys.distinct() == first.height)


def _add_keys(chain: Chain, shape: int, first: BodyColumn) -> None:
    """Does the first column name attributes?"""
    chain.add(_FIRST_LABELS, shape, ceil(3 * first.share_with(Trait.LABEL)))
    chain.add(_FIRST, shape, _COLONS, first.share_with(Trait.COLON) > 0.5)
    chain.add(_FIRST, shape, _LONG, first.share_with(Trait.LONG) > 0.3)
    chain.add(_FIRST, shape, _LOWER_CASE, first.share_with(Trait.LOWER_CASE) > 0.5)
    chain.add(_FIRST, shape, _TH, first.ends_with_style(Style.TH))
    chain.add(_FIRST, shape, _LINKS, first.count_style(Style.LINK) == first.height)


def _add_more_keys(chain: Chain, others: list[BodyColumn]) -> None:
    if len(others) > 2 and (others[1].is_emphasised() or others[1].share_with(Trait.COLON) > 0.5):
        chain.add(_THIRD_KEYS, _BARE)
    wide = steady = 0
    for column in others:
        wide += column.share_with(Trait.WIDE) > 0
        steady += column.sorts.distinct() == 1
    chain.add(_SPANS, _BARE, wide > 0)
    chain.add(_STEADY, _BARE, share(steady, len(others)))


def _add_values_of_pairs(chain: Chain, others: list[BodyColumn]) -> None:
    """The values of one attribute are alike; those of one thing are not."""
    values = others[0]
    for column in others:
        values = column if column.sorts.size > values.sorts.size else values
    starts, shortest, longest = Ints(), 0, 0
    for number in range(values.height):
        if length := values.length(number):
            starts.append(values.pattern(number, 3))
            shortest, longest = min(shortest or length, length), max(longest, length)
    are_many, are_texts = values.sorts.size >= 4, values.sorts.commonest() & TEXTUAL != 0
    alike = 3 * starts.count(starts.commonest()) // starts.size
    chain.add(_SORTS, _PAIR, are_many, min(values.sorts.distinct(), 4))
    chain.add(_START_ALIKE, _PAIR, are_many, are_texts, alike)
    chain.add(_LENGTHS_DIFFER, _PAIR, are_many, min(bit_length(longest // shortest), 4))
    chain.add(_SHORTEST, _PAIR, min(bit_length(shortest), 6))
    chain.add(_LONG_VALUES, _PAIR, share(values.share_with(Trait.LONG), 0.8))
    chain.add(_YES_OR_NO, _PAIR, values.sorts.holds(Trait.MARK))


def _add_header_of_pairs(chain: Chain, header: list[str]) -> None:
    if header:
        chain.add(_NAMES_ATTRIBUTES, _PAIR, sum(map(heads_attributes, header[:2])))
        chain.add(_HEADER_IS_FULL, _PAIR, "" not in header)


def _add_values(chain: Chain, columns: list[BodyColumn]) -> None:
    """In a matrix, all values measure one thing."""
    sorts, of_numbers, shared = Ints(128), 0, 0
    for place in range(len(columns)):
        column = columns[place]
        for number in range(column.sorts.size):
            sorts.append(column.sorts.at(number))
        of_numbers += column.sorts.commonest() & (NUMERIC | Trait.MARK) != 0
        shared += place > 0 and _share_a_text(columns[place - 1], column)
    usual = sorts.commonest()
    chain.add(_VALUES, _HEADED, sort_place(usual), share(sorts.count(usual), 0.9 * sorts.size))
    chain.add(_SHARED_VALUES, _HEADED, share(shared, len(columns) - 1))
    if of_numbers == len(columns):
        _add_units(chain, columns)


def _one_measure(columns: list[BodyColumn]) -> int:
    """The place in `_MEASURES` of what nearly all values are."""
    units, keys = Ints(64), Ints(64)
    marks = bare = figures = 0
    for place in range(len(columns)):
        column = columns[place]
        for number in range(min(column.height, 8)):
            traits = column.traits(number)
            marks += traits & Trait.MARK != 0
            if not traits & (Trait.EMPTY | Trait.MARK | Trait.FROM_LEFT):
                units.append(column.pattern(number, 4))
                keys.append(column.keys.at(number))
                figures += traits & NUMERIC != 0
                bare += column.pattern(number, 2) == column.pattern(number, 1)
    if marks > 4 * units.size:
        return _MARKS
    if units.size < 2:
        return _NO_MEASURE
    if figures >= 0.8 * units.size and units.count(units.commonest()) >= 0.8 * units.size:
        return _NUMBERS if 2 * bare > units.size else _AMOUNTS
    return _FEW_WORDS if 4 * keys.distinct() <= keys.size else _NO_MEASURE


def _add_measure(chain: Chain, body: Body, measure: int) -> None:
    corner = body.header_texts[0]
    chain.add(_MEASURE, _HEADED, measure, body.header_count(Trait.LABEL, _MOST_COLUMNS) > 0)
    chain.add(
        _MEASURE_CORNER, _HEADED, measure, 1 if heads_features(corner) else 2 if corner else 0
    )


def _add_units(chain: Chain, columns: list[BodyColumn]) -> None:
    units, sizes = Ints(32), []
    for place in range(len(columns)):
        column = columns[place]
        size = 0
        for number in range(column.height):
            size = max(size, column.length(number))
            if number < 4 and column.length(number):
                units.append(column.pattern(number))
        sizes.append(size)
    has_one_unit = units.count(units.commonest()) >= 0.85 * units.size
    chain.add(_ONE_UNIT, _HEADED, has_one_unit)
    chain.add(_ONE_SIZE, _HEADED, has_one_unit, max(sizes) - min(sizes) < 3)


def _share_a_text(left: BodyColumn, right: BodyColumn) -> bool:
    for number in range(left.height):
        if left.keys.at(number) and right.keys.holds(left.keys.at(number)):
            return True
    return False


def _add_header(chain: Chain, body: Body) -> None:
    """In a matrix, the header holds the values of one dimension."""
    profile, texts, patterns = body.profile, body.header_texts[1:_MOST_COLUMNS], Ints()
    for x in range(1, len(texts) + 1):
        patterns.append(pattern_of(profile.cells, profile.cell(body.header, x)))
    labels = body.header_count(Trait.LABEL, _MOST_COLUMNS)
    words = body.header_count(Trait.WORDS, _MOST_COLUMNS)
    chain.add(_CORNER, _HEADED, body.header_texts[0] != "")
    chain.add(_HEADER_LABELS, _HEADED, share(labels, len(texts)))
    chain.add(_HEADER_WORDS, _HEADED, share(words, len(texts)))
    uncounted = body.header_count(TEXTUAL | Trait.EMPTY | Trait.MARK, _MOST_COLUMNS)
    are_alike = patterns.distinct() == 1 < len(set(texts))
    if (
        2 * uncounted < len(texts)
        or are_alike
        or is_series(profile, body.header)
        or names_times(texts)
    ):
        chain.add(_SCALE, _HEADED)
