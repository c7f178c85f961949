"""Tell a table's kind: relational, entity or matrix."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from math import ceil

from tablejob.core.cell import Style
from tablejob.structure import words
from tablejob.structure.binning import commonest, share
from tablejob.structure.body import Body, BodyColumn
from tablejob.structure.crf import Crf, Item
from tablejob.structure.first_row import is_series
from tablejob.structure.row_groups import SORT_NAMES
from tablejob.structure.traits import NUMERIC, TEXTUAL, Trait

KINDS = ("relational", "entity", "matrix")

_FIGURES = re.compile(r"[-+−–]?\d[\d.,]*")
_MOST_COLUMNS = 8


def kind_of(body: Body, crf: Crf) -> str:
    """What the model says, unless the table leaves no doubt."""
    columns = [column for column in body.columns if column.sorts]
    if len(columns) < 2:
        return "relational"
    has_keys = columns[0].share_with(TEXTUAL) >= 0.5  # attributes have names, not numbers
    if has_keys and _is_set_as_pairs(body, columns):
        return "entity"
    has_rows = len(columns[0].texts) > 1
    if has_rows and _names_times(body.header_texts[1:]):
        return "matrix"
    kind = crf.predict([kind_features(body)])[0]
    return kind if (has_keys if kind == "entity" else has_rows) else "relational"


def kind_features(body: Body) -> Item:
    columns = [column for column in body.columns if column.sorts][:_MOST_COLUMNS]
    if len(columns) < 2:
        return (frozenset(["one column", "always"]),)
    first, *others = columns
    values = sum(len(column.sorts) for column in others)
    is_pair = values < 1.5 * len(first.texts) and len(set(body.header_texts) - {""}) < 3
    header = "headed" if body.header_texts else "bare"
    if is_pair:
        facts = [*_keys(first), *_values_of_pairs(first, others), *_header_of_pairs(body)]
    elif body.header_texts:
        facts = [*_stub(first), *_values(others), *_header(body)]
    else:
        facts = [*_keys(first), *_more_keys(others)]
    shape = "pair" if is_pair else f"wide {header}"
    facts += [header, f"width {min(len(columns), 5)}", f"one row {len(first.texts) == 1} {header}"]
    return (frozenset(["always", *[f"{shape} {fact}" for fact in facts]]),)


def unit_of(text: str) -> str:
    """What stands around a text's figures, such as "# kg"."""
    return _FIGURES.sub("#", text[:24])


def heads_attributes(text: str) -> bool:
    """Whether a header says no more than "Property" or "Value"."""
    return text.lower().rpartition(" ")[2] in words.ATTRIBUTES


def _is_set_as_pairs(body: Body, columns: Sequence[BodyColumn]) -> bool:
    """Keys and values under "Property" and "Value", or with no header but the keys themselves."""
    if body.header_texts:
        return len(body.header_texts) == 2 and all(map(heads_attributes, body.header_texts))
    return len(columns) % 2 == 0 and all(
        keys.share_with(Trait.COLON) > 0.6
        or (keys.styles[-1] & Style.TH and not values.styles[-1] & Style.TH)
        for keys, values in zip(columns[::2], columns[1::2], strict=True)
    )


def _names_times(header: Sequence[str]) -> bool:
    """Whether the columns are weekdays or months, as in a timetable."""
    lowered = [text.lower() for text in header[:_MOST_COLUMNS]]
    times = sum(text in words.WEEKDAYS or text in words.MONTHS for text in lowered)
    return times > max(2, 0.7 * len(lowered))


def _keys(first: BodyColumn) -> Iterator[str]:
    """Does the first column name attributes?"""
    yield from _stub(first)
    yield f"first labels {ceil(3 * first.share_with(Trait.LABEL))}"
    yield f"first colons {first.share_with(Trait.COLON) > 0.5}"
    yield f"first long {first.share_with(Trait.LONG) > 0.3}"
    yield f"first lower case {first.share_with(Trait.LOWER_CASE) > 0.5}"
    yield f"first th {bool(first.styles[-1] & Style.TH)}"
    yield f"first links {all(style & Style.LINK for style in first.styles)}"


def _stub(first: BodyColumn) -> Iterator[str]:
    yield f"first {SORT_NAMES[commonest(first.sorts)]}"
    yield f"first emphasised {first.is_emphasised}"
    yield f"first distinct {len(set(first.texts)) == len(first.texts)}"


def _more_keys(others: Sequence[BodyColumn]) -> Iterator[str]:
    if len(others) > 2 and (others[1].is_emphasised or others[1].share_with(Trait.COLON) > 0.5):
        yield "keys in the third column"
    yield f"spans {any(column.share_with(Trait.WIDE) for column in others)}"
    yield f"steady {share(sum(len(set(column.sorts)) == 1 for column in others), len(others))}"


def _values_of_pairs(first: BodyColumn, others: Sequence[BodyColumn]) -> Iterator[str]:
    """The values of one attribute are alike; those of one thing are not."""
    values = max(others, key=lambda column: len(column.sorts))
    few = "few" if len(values.sorts) < 4 else "many"
    usual = commonest(values.sorts)
    yield f"{few} sorts {min(len(set(values.sorts)), 4)}"
    starts = [unit_of(text)[:3] for text in values.texts if text]
    alike = starts.count(commonest(starts)) / len(starts)
    yield f"{few} {'text' if usual & TEXTUAL else 'figures'} start alike {int(3 * alike)}"
    lengths = sorted(map(len, filter(None, values.texts)))
    yield f"{few} lengths differ {min((lengths[-1] // lengths[0]).bit_length(), 4)}"
    yield f"shortest {min(lengths[0].bit_length(), 6)}"
    yield f"long values {share(values.share_with(Trait.LONG), 0.8)}"
    yield f"yes or no {Trait.MARK in values.sorts}"


def _header_of_pairs(body: Body) -> Iterator[str]:
    if body.header_texts:
        yield f"header names attributes {sum(map(heads_attributes, body.header_texts[:2]))}"
        yield f"header is full {all(body.header_texts)}"


def _values(columns: Sequence[BodyColumn]) -> Iterator[str]:
    """In a matrix, all values measure one thing."""
    sorts = list(chain.from_iterable(column.sorts for column in columns))
    usual = commonest(sorts)
    yield f"values {SORT_NAMES[usual]} {share(sorts.count(usual), 0.9 * len(sorts))}"
    if all(commonest(column.sorts) & (NUMERIC | Trait.MARK) for column in columns):
        units = [unit_of(text) for column in columns for text in column.texts[:4] if text] or [""]
        one_unit = units.count(commonest(units)) >= 0.85 * len(units)
        sizes = [max(map(len, column.texts)) for column in columns]
        yield f"numbers of one unit {one_unit}"
        yield f"numbers of one unit {one_unit} and size {max(sizes) - min(sizes) < 3}"
    seen = [set(column.texts) - {""} for column in columns]
    shared = sum(bool(left & right) for left, right in pairwise(seen))
    yield f"columns share values {share(shared, len(seen) - 1)}"


def _header(body: Body) -> Iterator[str]:
    """In a matrix, the header holds the values of one dimension."""
    texts, traits = body.header_texts[1:_MOST_COLUMNS], body.header_traits[1:_MOST_COLUMNS]
    yield f"corner {bool(body.header_texts[0])}"
    yield f"header labels {share(sum(1 for mask in traits if mask & Trait.LABEL), len(traits))}"
    yield f"header words {share(sum(1 for mask in traits if mask & Trait.WORDS), len(traits))}"
    counted = sum(1 for mask in traits if not mask & (TEXTUAL | Trait.EMPTY | Trait.MARK))
    alike = len(set(map(unit_of, texts))) == 1 < len(set(texts))
    if 2 * counted > len(texts) or alike or is_series(texts) or _names_times(texts):
        yield "header is a scale"
