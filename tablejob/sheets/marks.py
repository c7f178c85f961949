"""What a cell's text looks like, as bits beside those of its style. No word list is used."""

import re
from functools import lru_cache
from typing import Final

from tablejob.core.buffers import Ints
from tablejob.core.cells import Cells
from tablejob.core.style import Style
from tablejob.text.classifier import classify

STYLES = (1 << 12) - 1  # the bits of `Style` up to the borders, which are those that sheets have


class Mark:
    PRESENT: Final = 1 << 12
    TEXT: Final = 1 << 13
    NUMBER: Final = 1 << 14
    YEAR: Final = 1 << 15
    DATE: Final = 1 << 16
    CODE: Final = 1 << 17  # one word of letters and digits
    FILLER: Final = 1 << 18  # a dash, dots or the like in place of a value
    FRACTIONAL: Final = 1 << 19
    CAPITALS: Final = 1 << 20
    SENTENCE: Final = 1 << 21
    KEYED: Final = 1 << 22  # "Source: ..."
    NUMBERED: Final = 1 << 23  # "Table 3. ..."
    FOOTNOTE: Final = 1 << 24  # "* ...", "(1) ..."
    BRACKETED: Final = 1 << 25
    FROM_LEFT: Final = 1 << 26  # the slot continues a merged cell
    FROM_ABOVE: Final = 1 << 27


SORTS = Mark.TEXT | Mark.NUMBER | Mark.YEAR | Mark.DATE | Mark.CODE | Mark.FILLER

_YEAR = re.compile(r"(?:19|20)\d\d(?: ?[-/–] ?(?:\d\d){1,2})?(?: ?\(?[a-z*]\)?)?")
_NUMBER = re.compile(r"[-+−–(<>~△▲$€£¥ ]{0,4}[.,]?\d[\d.,' ]*(?:E[-+]\d+)?[%)*$€£ ]{0,4}")
_DATE = re.compile(r"\d{1,4}([-/.])(?:\d\d?|[^\W\d]{3})\1\d{1,4}(?:[ T].*)?|\d\d?:\d\d.{0,9}")
_FILLER = re.compile(r"\W{1,12}|\(?[xX]\)?|\(\w\)|[nN][./]?[aAdDcCsS]\.?|#[A-Z/0]+[!?]?")
_PATTERNS = {
    Mark.KEYED: re.compile(r"[^:：]{2,24}[:：]"),
    Mark.NUMBERED: re.compile(r"[^\W\d]{1,10}\.? ?[A-Z]{0,4}[-.]?\d{1,2}(?!\d).{6}"),
    Mark.FOOTNOTE: re.compile(r"(?:[*†‡※¹²³]+|[(（\[]?\w{1,2}[)）\]/]|\d\.? ) ?\S.{8}"),
    Mark.BRACKETED: re.compile(r"[(（\[].*[)）\]]$"),
}


def marks_of_all(cells: Cells) -> Ints:
    marks = Ints(cells.count)
    for cell in range(cells.count):
        classify(cells, cell)
        marks.append(text_marks(cells.text_of(cell), cells.style[cell]))
    return marks


def text_marks(text: str, style: int = 0) -> int:
    if style & Style.STORED_NUMBER and len(text) != 4:
        marks = Mark.NUMBER | Mark.FRACTIONAL if "." in text else Mark.NUMBER
    else:
        marks = Mark.DATE if style & Style.STORED_DATE else _text_marks(text[:120])
    return style & STYLES | marks | Mark.PRESENT


@lru_cache(maxsize=1 << 15)
def _text_marks(text: str) -> int:
    if _YEAR.fullmatch(text):
        return Mark.YEAR
    if _DATE.fullmatch(text):
        return Mark.DATE
    if _NUMBER.fullmatch(text):
        return Mark.NUMBER | Mark.FRACTIONAL if "." in text else Mark.NUMBER
    if _FILLER.fullmatch(text):
        return Mark.FILLER
    is_code = len(text) < 16 and " " not in text and any(map(str.isdigit, text))
    marks = Mark.CODE if is_code else Mark.TEXT
    marks |= Mark.CAPITALS if text.isupper() else 0
    marks |= Mark.SENTENCE if len(text) > 20 and text.endswith((".", "。")) else 0
    return marks | sum(mark for mark, pattern in _PATTERNS.items() if pattern.match(text))
