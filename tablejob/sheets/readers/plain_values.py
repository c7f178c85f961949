"""The plain form of a stored number, and the sign and unit that its format adds to it."""

import math
import re
import unicodedata
from decimal import Decimal

from tablejob.text.numbers import plain_decimal

_SIGNED = re.compile(r"\D*[-−–－(（▲△▼]|.*[-−]\W*\Z")
_CURRENCY_NAME = re.compile(r"[A-Z]{3}|(?:kr|Fr|Rs|Rp|RM|R|DM|zł|Kč|Ft)\.?")
_NOT_OF_UNIT = " \u00a0\u202f-−+()（）▲△▼*†‡,."
# Statistical offices mark provisional, revised and estimated figures by their format.
_FLAG = re.compile(r"[pre]|\[.*\]|[\W\d]*", re.IGNORECASE)


def plain_number(value: float, is_percent: bool = False) -> str:
    """The shortest digits that give `value` back, as a percentage if it is shown as one."""
    if not math.isfinite(value):
        return ""
    digits = repr(value + 0.0)
    if not is_percent and "e" not in digits:
        return digits.removesuffix(".0")
    return plain_decimal(Decimal(digits).scaleb(2 * is_percent))


def with_sign(shown: str) -> str:
    """The text of a negative number, which its format may mark by nothing but a colour."""
    is_bare = any(digit in shown for digit in "123456789") and not _SIGNED.match(shown)
    return f"-{shown}" if is_bare else shown


def unit_in(before: str, after: str) -> str:
    """Of a format with these literals around its digits. Only a currency may stand before them."""
    is_remark = after.strip().startswith(("(", "（"))
    before, after = before.strip(_NOT_OF_UNIT), after.strip(_NOT_OF_UNIT)
    if _has_currency_sign(before) or _CURRENCY_NAME.fullmatch(before):
        return before
    is_sign = _has_currency_sign(after) or after.startswith(("%", "％", "‰", "°", "℃", "㎡"))
    return after if is_sign or not (is_remark or _FLAG.fullmatch(after)) else ""


def _has_currency_sign(text: str) -> bool:
    return any(unicodedata.category(character) == "Sc" for character in text)
