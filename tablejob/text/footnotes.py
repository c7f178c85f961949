"""Tell a footnote's mark from a power, an ordinal's ending or a price's cents."""

import re
import unicodedata

from tablejob.text.superscripts import ends_in_number

# Nothing that repeats is tried again, or a long run of digits or brackets would take years.
_BRACKETED = r"[\[(（].{1,30}?[\])）][, ]*(?=[\[(（]|\Z)"
_SURE = re.compile(rf"(?>{_BRACKETED})+|[*†‡§¶#※, ]+|\w\w?\)|(?:note|fn)\b.*", re.I)
_LABELS = re.compile(r"(?:\d{1,3}|[a-z])(?>[,;-]? ?(?:\d{1,3}|[*†‡])|[,;] ?[a-z])*,?", re.I)
_TIE_BREAK = re.compile(r"\(\d+[-–−]\d+\)")
_LAST_NUMBER = re.compile(r"[\d.,]*\d(?=[\s.,%)]*\Z)")
_LAST_WORD = re.compile(r"[^\W\d_]*\Z")
_FORMULA = re.compile(r"\([^()]*[-+−=][^()]*\)\Z")
_SQUARED = frozenset(("feet", "foot", "inch", "mile", "miles", "meter", "metre", "yard"))
_VARIABLES = frozenset("nxykt")


def is_footnote(before: str, mark: str, after: str) -> bool:
    """Of a raised stretch, by the text around it."""
    mark, before = unicodedata.normalize("NFKC", mark).strip(), before[-40:]
    if _TIE_BREAK.fullmatch(mark) and before[-1:].isdigit():
        return False
    if not before.strip():
        return False  # it opens the note itself, or names an isotope
    if _SURE.fullmatch(mark):
        return True
    if not _LABELS.fullmatch(mark) or after.startswith(("/", "⁄")) or mark in _VARIABLES:
        return False
    if ends_in_number(before):
        return not _may_be_part_of_number(before, mark)
    word = _LAST_WORD.findall(before)[0]
    if not word:
        return not _FORMULA.search(before) and not after[:1].isalpha()
    is_unit = word.lower() in _SQUARED and mark in ("2", "3")
    return (len(word) > 3 or word[-1] >= "\u2e80") and not is_unit


def _may_be_part_of_number(before: str, mark: str) -> bool:
    """As a power or as cents."""
    number = _LAST_NUMBER.findall(before)[-1]
    if not mark.isdecimal() or not before.rstrip(" .,").endswith(number):
        return False
    is_year = len(number) == 4 and number.startswith(("19", "20"))
    return number in ("10", "2") or (len(mark) == 2 and not is_year)
