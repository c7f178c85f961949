"""CSV lines (RFC 4180) in which a spreadsheet finds no formula."""

import re
from collections.abc import Iterable

# Spreadsheets for East Asia take the full-width signs too.
_FORMULA = re.compile(r"[\s\x00\ufeff]*[=+\-@＝＋－＠]")
_HARMLESS = re.compile(
    r"""\s*(?:
        [+-] \s? [$€£¥₹]? [.,]? \d [\d.,'’\ \u00a0\u202f]* (?:[eE][+-]?\d+)? [%‰$€£¥₹]?  # a number
        | [-－]+ | \+   # a mark for "none" or "yes"
    )""",
    re.VERBOSE,
)
# Some spreadsheets also split at semicolons and tabs, which would start a new cell.
_NEEDS_QUOTES = re.compile('[,;"\t\r\n]')


def defused(text: str) -> str:
    """An apostrophe before whatever would be worked out. Signed numbers stay as they are."""
    return f"'{text}" if _FORMULA.match(text) and not _HARMLESS.fullmatch(text) else text


def csv_line(texts: Iterable[str]) -> str:
    # A row of one empty cell must not become a blank line, which readers skip.
    return (",".join(_quoted(defused(text)) for text in texts) or '""') + "\r\n"


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
