"""How a CSV file separates and quotes its fields, by CleverCSV (van den Burg et al., 2019).

It takes any mark for a possible quote or escape, and so misreads sound files that hold `~5` or
`'t Hart`. It is therefore shown only the marks that are in doubt.
"""

import re
from typing import NamedTuple

from clevercsv import Detector

from tablejob.errors import Refused

_SEPARATORS = ",;\t|"
_SAMPLE_CHARACTERS = 1 << 13
_START, _END = r"(?<![^,;|\s])", r"(?= *(?:[,;|\t\r\n]|\Z))"
_OPENING_QUOTE = re.compile(r'"(?<![^,;|\s]")')
# On one line, or too long for a sample. Two stray quotes of a TSV file have tabs between them.
_SOUND_FIELD = re.compile(
    _OPENING_QUOTE.pattern + rf'(?:(?:[^"\r\n]++|"")*+|(?:[^"\t]|""){{500,}}+)(?<!\\)"{_END}'
)
# In the first line, or around a separator.
_SINGLE_QUOTED = re.compile(
    rf"\A.*{_START}'[^'\n]*'{_END}|{_START}'[^'\n,;|\t]*+[,;|\t][^'\n]*+'{_END}"
)
_NEVER_QUOTES = str.maketrans("~`/@", "--.-")


class Dialect(NamedTuple):
    """Each is a character, or empty where the file has none."""

    separator: str
    quote: str
    escape: str


def dialect_of(text: str, declared_separator: str = "") -> Dialect:
    text, sound_fields = _SOUND_FIELD.subn("x", text)
    sample = _sample(text).translate(_NEVER_QUOTES)
    if sound_fields or not _SINGLE_QUOTED.search(sample):
        sample = sample.replace("'", "")
    found = Detector().detect(sample, delimiters=declared_separator or _SEPARATORS)
    if found is None:
        raise Refused(
            "bad-csv",
            "Several separators fit the fields equally; say which in a first line such as sep=;",
        )
    separator = declared_separator or found.delimiter or ","
    # Most TSV is written without quoting, so a field may well begin with a quote of its own.
    has_strays = _OPENING_QUOTE.search(sample) and (separator == "\t" or not sound_fields)
    quote = found.quotechar or ("" if has_strays else '"')
    return Dialect(separator, quote, "\\" if found.escapechar == "\\" else "")


def _sample(text: str) -> str:
    """The first lines, and those from the first opening quote, which may come later."""
    head = _lines_from(text, 0)
    doubt = _OPENING_QUOTE.search(text)
    line = text.rfind("\n", 0, doubt.start()) + 1 if doubt else 0
    return head if line < len(head) else head + _lines_from(text, line)


def _lines_from(text: str, start: int) -> str:
    part = text[start : start + _SAMPLE_CHARACTERS]
    return part if len(part) < _SAMPLE_CHARACTERS else part[: part.rfind("\n") + 1] or part
