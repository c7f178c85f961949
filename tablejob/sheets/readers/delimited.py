"""CSV and TSV as people save them: any common separator, quoting, encoding and line end."""

import csv
import re
from collections.abc import Iterator
from io import StringIO
from itertools import chain

from tablejob.archives.plain_text import utf16_without_mark
from tablejob.core.document import Document
from tablejob.core.grid import check_slots
from tablejob.errors import Refused
from tablejob.sheets.cell import Cell
from tablejob.sheets.readers.dialects import Dialect, dialect_of
from tablejob.sheets.sheet import Sheet, text_cell
from tablejob.text.charset import to_utf8

_DECLARATION = re.compile(r'"?sep=([^\r\n"])"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_FENCE = re.compile(r"\s*(```+|~~~+)[ \t]*\w*[ \t]*(?:\r\n?|\n)")
# How exports keep Excel from taking a code for a number.
_TEXT_FORMULA = re.compile(r'="((?:[^"]|"")*)"')
_END = "\uffff"

# The limit is the process's, and its default of 128 KiB would refuse a long text or a map's shape.
csv.field_size_limit(max(csv.field_size_limit(), (1 << 31) - 1))


def sheet(document: Document, max_slots: int) -> Sheet:
    text, separator = _unfenced(_text_of(document)), ""
    if declared := _DECLARATION.match(text):
        separator, text = declared[1], text[declared.end() :]
    dialect = dialect_of(text, separator)
    found, slots = Sheet(None, has_decimal_points=dialect[0] in ",\t"), 0
    records = _records(text, dialect, document.truncated)
    for number, fields in enumerate(records):
        if row := {at: cell for at, field in enumerate(fields) if (cell := _cell(field))}:
            found.rows[number] = row
            check_slots(slots := slots + len(row), max_slots)
    return found


def _text_of(document: Document) -> str:
    label = utf16_without_mark(document.body) or document.charset
    text = to_utf8(document.body, label).decode().lstrip("\ufeff").replace("\0", "").rstrip("\x1a")
    return text.replace("\r\r\n", "\r\n")  # CRLF written through Windows' text mode


def _unfenced(text: str) -> str:
    """Without the lines of a Markdown fence around it."""
    if not (fence := _FENCE.match(text)):
        return text
    inside, closed, after = text[fence.end() :].rpartition(fence[1])
    return inside + after if closed else after


def _reader(text: str, dialect: Dialect) -> Iterator[list[str]]:
    """The records, and after them `[_END]` unless a quote is still open."""
    separator, quote, escape = dialect
    if escape:  # csv would drop it before any character, as in a path
        kept = rf"(\\[\\\r\n{re.escape(separator + quote)}])|\\"
        text = re.sub(kept, lambda match: match[1] or 2 * escape, text)
    return csv.reader(
        chain(StringIO(text, newline=""), [_END]),
        delimiter=separator,
        quotechar=quote or None,
        quoting=csv.QUOTE_MINIMAL if quote else csv.QUOTE_NONE,
        escapechar=escape or None,
        # Spaces are kept as a sign of indentation, unless they stand before a quote.
        skipinitialspace=f'{separator} "' in text and separator != " ",
    )


def _records(text: str, dialect: Dialect, truncated: bool) -> Iterator[list[str]]:
    last: list[str] = []
    count = 0
    for count, fields in enumerate(_reader(text, dialect), 1):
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


def _cell(field: str) -> Cell | None:
    if field.startswith('="') and (formula := _TEXT_FORMULA.fullmatch(field)):
        field = formula[1].replace('""', '"')
    return text_cell(field)
