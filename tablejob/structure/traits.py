"""What a cell's text looks like, as bits. Reading its value is left to numbers.py and dates.py."""

import re
from functools import lru_cache
from typing import Final

from tablejob.structure import words


class Trait:
    """Every text has one of the first eight, its sort, and any of the rest."""

    EMPTY: Final = 1 << 0
    MARK: Final = 1 << 1  # a dash, a tick, "yes" or "n/a"
    NUMBER: Final = 1 << 2
    YEAR: Final = 1 << 3
    DATE: Final = 1 << 4
    QUANTITY: Final = 1 << 5  # a number with a unit, a range, a time
    ALPHANUMERIC: Final = 1 << 6
    WORDS: Final = 1 << 7
    CAPITALS: Final = 1 << 8
    LOWER_CASE: Final = 1 << 9
    LONG: Final = 1 << 10
    SENTENCE: Final = 1 << 11
    COLON: Final = 1 << 12
    TOTAL: Final = 1 << 13
    LABEL: Final = 1 << 14
    UNIT: Final = 1 << 15  # ends in brackets
    NOTE: Final = 1 << 16
    # Of the slot, not of its text.
    WIDE: Final = 1 << 17
    TALL: Final = 1 << 18
    FROM_LEFT: Final = 1 << 19
    FROM_ABOVE: Final = 1 << 20


SORTS: Final = (1 << 8) - 1
NUMERIC: Final = Trait.NUMBER | Trait.QUANTITY
TEXTUAL: Final = Trait.WORDS | Trait.ALPHANUMERIC

_LONG_BYTES = 36  # in UTF-8, so that a Chinese character counts as the short word that it is
_SENTENCE_BYTES = 90
_LONGEST_READ = 120

_DIGIT = re.compile(r"\d")
_WORD = re.compile(r"[^\W\d_]+")
_MONTH = "|".join(sorted({name[:3] for name in words.MONTHS}))
_SIGNS = rf"[-+−–－±~<>≤≥△▲(（\s{words.CURRENCY_SIGNS}]"
_SORT = re.compile(
    rf"""(?P<YEAR>(?:fy\s?)?(?:19|20)\d\d(?:\s?[-–/]\s?(?:19|20)?\d\d)?\s?(?:年度?|년)?)$
    |(?P<DATE>\d{{4}}\s?[-/.年년]\s?\d\d?\s?(?:[-/.]\s?\d|[月월])|\d\d?[-/.]\d\d?[-/.]\d\d+\b(?!\.)
        |(?:\w+,\s)?(?:\d\d?\w{{0,2}}[-.\s]+(?:de\s)?)?(?:{_MONTH})[^\W\d]{{0,6}}[-.,\s]+
        (?:de\s)?\d+(?:st|nd|rd|th)?\b(?=.{{0,18}}$))
    |(?P<NUMBER>{_SIGNS}*[.,]?\d[\d.,'’٫٬，．\s]*[%％‰)）*\s{words.CURRENCY_SIGNS}]*)$
    |(?P<QUANTITY>{_SIGNS}*\d[\W\d]*(?:[^\W\d]{{1,7}}[\W\d]*){{0,2}}+)$""",
    re.VERBOSE,
)
_MARKS = words.TRUE | words.FALSE | words.MISSING
_NOTE = re.compile(
    rf"[*†‡※]|[(（]?(?:{'|'.join(map(re.escape, sorted(words.NOTES)))})\s?\d?\s?[:：)）]",
    re.IGNORECASE,
)


def is_note(text: str) -> bool:
    """Whether the text starts as footnotes and sources do."""
    return _NOTE.match(text) is not None


def traits_of(text: str) -> int:
    if len(text) > _LONGEST_READ:  # neither read whole nor kept in memory
        return _traits(text[: _LONGEST_READ - 20] + text[-20:])
    return _traits(text)


@lru_cache(1 << 15)
def _traits(text: str) -> int:
    lowered = text.lower().strip()
    if not lowered:
        return Trait.EMPTY
    if _DIGIT.search(text):
        match = _SORT.match(lowered)
        if match and match.lastgroup:
            return int(getattr(Trait, match.lastgroup))
        return Trait.ALPHANUMERIC | _wording(text, lowered)
    if lowered in _MARKS or not _WORD.search(text):
        return Trait.MARK
    return Trait.WORDS | _wording(text, lowered)


def _wording(text: str, lowered: str) -> int:
    traits = Trait.CAPITALS if text.isupper() else Trait.LOWER_CASE if text[0].islower() else 0
    if text[-1] in ":：":
        traits |= Trait.COLON
    elif text[-1] in ")）]":
        traits |= Trait.UNIT
    if _NOTE.match(text):
        traits |= Trait.NOTE
    size = len(text.encode(errors="replace"))
    if size > _LONG_BYTES:
        traits |= Trait.LONG
    if size > _SENTENCE_BYTES:
        return traits | Trait.SENTENCE
    found = _WORD.findall(lowered.partition("(")[0].partition("（")[0]) or [""]
    joined = "".join(found)
    if found[0] in words.TOTALS or joined in words.TOTALS:
        traits |= Trait.TOTAL
    elif (
        found[-1] in words.LABELS
        or found[0] in words.LABELS
        or (not joined.isascii() and joined.endswith(words.LABEL_ENDINGS))
    ):
        traits |= Trait.LABEL
    return traits
