"""What a cell's text looks like, as bits. Reading its value is left to numbers.py and dates.py."""

import re

from tablejob.text import words
from tablejob.text.traits import Trait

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
_SORT_BITS: dict[str, int] = {name: getattr(Trait, name) for name in _SORT.groupindex}
_MARKS = words.TRUE | words.FALSE | words.MISSING
_ENDINGS = dict.fromkeys(":：", Trait.COLON) | dict.fromkeys(")）]", Trait.UNIT)
_NOTE = re.compile(
    rf"[*†‡※]|[(（]?(?:{'|'.join(map(re.escape, sorted(words.NOTES)))})\s?\d?\s?[:：)）]"
)


def is_note(text: str) -> bool:
    """Whether the text starts as footnotes and sources do."""
    return _NOTE.match(text[:_LONGEST_READ].lower()) is not None


def traits_of(text: str) -> int:
    return _traits(text[: _LONGEST_READ - 20] + text[-20:] if len(text) > _LONGEST_READ else text)


def _traits(text: str) -> int:
    lowered = text.lower().strip()
    if not lowered:
        return Trait.EMPTY
    if not lowered.isalpha() and _DIGIT.search(text):
        match = _SORT.match(lowered)
        if match and match.lastgroup:
            return _SORT_BITS[match.lastgroup]
        return Trait.ALPHANUMERIC | _wording(text, lowered)
    if lowered in _MARKS or not (lowered[0].isalpha() or _WORD.search(text)):
        return Trait.MARK
    return Trait.WORDS | _wording(text, lowered)


def _wording(text: str, lowered: str) -> int:
    traits = Trait.CAPITALS if text.isupper() else Trait.LOWER_CASE if text[0].islower() else 0
    size = len(text) if text.isascii() else len(text.encode(errors="replace"))
    if size <= _LONG_BYTES and lowered.isalpha():
        return traits | _vocabulary([lowered])
    traits |= _ENDINGS.get(text[-1], 0) | (Trait.NOTE if _NOTE.match(lowered) else 0)
    if size > _SENTENCE_BYTES:
        return traits | Trait.LONG | Trait.SENTENCE
    found = _WORD.findall(lowered.partition("(")[0].partition("（")[0]) or [""]
    return traits | _vocabulary(found) | (Trait.LONG if size > _LONG_BYTES else 0)


def _vocabulary(found: list[str]) -> int:
    joined = "".join(found)  # Chinese and Japanese labels are often spaced out
    if found[0] in words.TOTALS or joined in words.TOTALS:
        return Trait.TOTAL
    if found[-1] in words.LABELS or found[0] in words.LABELS:
        return Trait.LABEL
    return Trait.LABEL if not joined.isascii() and joined.endswith(words.LABEL_ENDINGS) else 0
