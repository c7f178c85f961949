"""CSV and TSV as people save them: any common separator, encoding and line end."""

import csv
import re
from collections.abc import Iterator
from io import StringIO
from itertools import chain, islice, pairwise
from typing import Final

from tablejob.archives.plain_text import utf16_without_mark
from tablejob.core.document import Document
from tablejob.core.grid import check_slots
from tablejob.errors import Refused
from tablejob.sheets.sheet import Sheet, text_cell
from tablejob.text.charset import to_utf8

_SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}
_DECLARATION = re.compile(r'"?sep=([^\r\n"])"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_SAMPLE_CHARACTERS = 1 << 16
_SAMPLE_ROWS = 200
# What a field seldom holds unless the line was cut at the wrong character.
_LEFTOVER = re.compile(r'[\t|]|;(?! )|(?<!\d),(?! )|,(?![\d ])|^"|"$')
_NUMBER_WITH_COMMAS = re.compile(r"\D*(?:[\d. ]+,\d+|\d{1,3}(?:,\d{3})+(?:\.\d+)?)\D*")
_QUOTED = re.compile(r'(?<![^,;|\s])"(?:[^"]++|"")*+"(?![^,;|\s])')
_END = "\uffff"

# The limit is the process's, and its default of 128 KiB would refuse a long text or a map's shape.
csv.field_size_limit(max(csv.field_size_limit(), (1 << 31) - 1))


def sheet(document: Document, max_slots: int) -> Sheet:
    label = utf16_without_mark(document.body) or document.charset
    text = to_utf8(document.body, label).decode().lstrip("\ufeff").replace("\0", "").rstrip("\x1a")
    text = text.replace("\r\r\n", "\r\n")  # CRLF written through Windows' text mode
    if declared := _DECLARATION.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = _separator(text[:_SAMPLE_CHARACTERS])
    found, slots = Sheet(None), 0
    for number, fields in enumerate(_records(text, separator, document.truncated)):
        if row := {at: cell for at, field in enumerate(fields) if (cell := text_cell(field))}:
            found.rows[number] = row
            check_slots(slots := slots + len(row), max_slots)
    return found


def _reader(text: str, separator: str, quoted: bool = True) -> Iterator[list[str]]:
    """The records, and after them `[_END]` unless a quote is still open."""
    lines = chain(StringIO(text, newline=""), [_END])
    quoting: Final = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    # Spaces are kept as a sign of indentation, unless they stand before a quote.
    spaced = f'{separator} "' in text and separator != " "
    return csv.reader(lines, delimiter=separator, quoting=quoting, skipinitialspace=spaced)


def _records(text: str, separator: str, truncated: bool) -> Iterator[list[str]]:
    # Most TSV is written without quoting, so a field may well begin with a quote of its own.
    quoted = separator != "\t" or _has_sound_quotes(text)
    last: list[str] = []
    count = 0
    for count, fields in enumerate(_reader(text, separator, quoted), 1):
        if count > 1:
            yield last
        last = fields
    if last == [_END]:
        return
    if not truncated:
        raise Refused(
            "bad-csv", f"A quote in row {count:,} is never closed; close it, or double it if text."
        )
    yield [*last[:-1], last[-1].removesuffix(_END)]


def _has_sound_quotes(text: str) -> bool:
    try:
        for _ in csv.reader(StringIO(text, newline=""), delimiter="\t", strict=True):
            pass
    except csv.Error:
        return False
    return True


def _separator(sample: str) -> str:
    sample = _QUOTED.sub("x", sample)
    fits = {each: _fit(sample, each) for each in _SEPARATORS if each in sample}
    best = [each for each, fit in fits.items() if fit and fit == max(fits.values())]
    if len(best) > 1 and "\t" not in best:
        raise Refused(
            "bad-csv",
            f"The fields may be separated by {' or '.join(_SEPARATORS[each] for each in best)}; "
            f"say which in a first line such as sep={best[0]}",
        )
    return best[0] if best else ","


def _fit(sample: str, separator: str) -> float:
    """How well a separator cuts: into rows of even length, whose fields look whole."""
    rows = list(islice(filter(None, _reader(sample, separator)), _SAMPLE_ROWS))
    cut = [row for row in rows if len(row) > 1]
    if not cut:
        return 0.0
    even = sum(len(row) == len(after) for row, after in pairwise(cut))
    fields = [field for row in cut for field in row]
    whole = 1 - sum(map(_looks_miscut, fields)) / len(fields)
    return (len(cut) + even) * (whole + 0.1)


def _looks_miscut(field: str) -> bool:
    if _LEFTOVER.search(field):
        return True
    return "," in field and ", " not in field and not _NUMBER_WITH_COMMAS.fullmatch(field[:64])
