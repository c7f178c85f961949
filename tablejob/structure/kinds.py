"""The features from which a table's kind is told: relational, entity or matrix."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from tablejob.cell import Style
from tablejob.structure import words
from tablejob.structure.binning import commonest, share
from tablejob.structure.body import Body, BodyColumn
from tablejob.structure.crf import Item
from tablejob.structure.first_row import is_series
from tablejob.structure.row_groups import SORT_NAMES
from tablejob.structure.traits import NUMERIC, SORTS, TEXTUAL, Trait

KINDS = ("relational", "entity", "matrix")

_FIGURES = re.compile(r"[-+−–]?\d[\d.,]*")
_MOST_COLUMNS = 8


def kind_features(body: Body) -> Item:
    columns = [column for column in body.columns if column.sorts][:_MOST_COLUMNS]
    if len(columns) < 2:
        return (frozenset(["one column", "always"]),)
    first, *others = columns
    filled = sum(len(column.sorts) for column in others) / len(first.texts)
    shape = f"{'pair' if filled < 1.5 else 'wide'} {'headed' if body.header_texts else 'bare'}"
    facts = [*_first_column(first, others), *_values(others), *_header(body)]
    width = f"width {min(len(columns), 5)}"
    return (frozenset(["always", shape, width, *facts, *[f"{shape} {fact}" for fact in facts]]),)


def unit_of(text: str) -> str:
    """What stands around a text's figures, such as "# kg"."""
    return _FIGURES.sub("#", text[:24])


def _first_column(first: BodyColumn, others: Sequence[BodyColumn]) -> Iterator[str]:
    yield f"first {SORT_NAMES[commonest(first.sorts)]}"
    yield f"first words {share(first.share_with(Trait.WORDS), 1)}"
    yield f"first labels {share(first.share_with(Trait.LABEL), 1)}"
    yield f"first colons {first.share_with(Trait.COLON) > 0.5}"
    yield f"first long {first.share_with(Trait.LONG) > 0.3}"
    yield f"first emphasised {first.is_emphasised}"
    yield f"first links {all(style & Style.LINK for style in first.styles)}"
    yield f"first distinct {len(set(first.texts)) == len(first.texts)}"
    if len(others) > 2 and (others[1].is_emphasised or others[1].share_with(Trait.COLON) > 0.5):
        yield "keys in the third column"


def _values(columns: Sequence[BodyColumn]) -> Iterator[str]:
    sorts = list(chain.from_iterable(column.sorts for column in columns))
    usual = commonest(sorts)
    yield f"values {SORT_NAMES[usual]} {share(sorts.count(usual), 0.9 * len(sorts))}"
    steady = sum(len(set(column.sorts)) == 1 for column in columns)
    yield f"steady columns {share(steady, len(columns))}"
    yield f"second column sorts {min(len(set(columns[0].sorts)), 3)}"
    if all(commonest(column.sorts) & (NUMERIC | Trait.MARK) for column in columns):
        units = [unit_of(text) for column in columns for text in column.texts[:3] if text] or [""]
        yield f"numbers of one unit {share(units.count(commonest(units)), 0.85 * len(units))}"
        sizes = [max(map(len, column.texts)) for column in columns]
        yield f"numbers of one size {max(sizes) - min(sizes) < 2}"
    elif any(column.share_with(Trait.LONG) > 0.5 for column in columns):
        yield "long values"


def _header(body: Body) -> Iterator[str]:
    texts, traits = body.header_texts[1:_MOST_COLUMNS], body.header_traits[1:_MOST_COLUMNS]
    if not texts:
        return
    corner = body.header_traits[0]
    yield f"corner {SORT_NAMES[corner & SORTS]} {bool(corner & Trait.LABEL)}"
    yield f"header labels {share(sum(1 for mask in traits if mask & Trait.LABEL), len(traits))}"
    yield f"header words {share(sum(1 for mask in traits if mask & Trait.WORDS), len(traits))}"
    if len(texts) > 1:
        lowered = [text.lower() for text in texts]
        named = sum(text in words.WEEKDAYS or text in words.MONTHS for text in lowered)
        counted = sum(1 for mask in traits if not mask & (TEXTUAL | Trait.EMPTY | Trait.MARK))
        alike = len(set(map(unit_of, texts))) == 1
        yield f"header is a scale {2 * (named + counted) > len(texts) or alike or is_series(texts)}"
        if 2 * named > len(texts):
            yield "header names times"
