"""Read a number as people write it: grouped, signed, with a currency, in any script's digits."""

import math
import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from tablejob.text import words

_EXACT_DIGITS = 15  # a double holds no more, and a longer run of digits is an identifier
_PHONE_DIGITS = 9
_PLAIN = str.maketrans(
    "−–－‐△＋，．％٪（）’٬\u00a0\u202f\u2009", "-----+,.%%()''   ", "\u200b\u200e\u200f\u061c"
)
_CURRENCY = "|".join([*map(re.escape, sorted(words.CURRENCIES)), f"[{words.CURRENCY_SIGNS}]"])
_NUMBER = re.compile(
    rf"""(?P<sign>[-+(]?)\ ?(?:(?P<before>%|{_CURRENCY})\ ?(?P<late_sign>[-+(]?))?
    (?P<digits>[.,]?[0-9](?:[0-9.,'٫\ ]*[0-9])?)(?P<exponent>e[-+][0-9]{{1,3}})?(?:[.,]-+|\.)?
    (?P<close>\)?)\ ?(?P<after>%|{_CURRENCY})?(?P<late_close>\)?)""",
    re.VERBOSE | re.IGNORECASE,
)
# Groups of three, or the Indian groups of two before the last three.
_DIGITS = r"([0-9]*|[1-9][0-9]?[0-9]?([{0}' ])(?:[0-9]{{2,3}}\2)*[0-9]{{3}})(?:[{1}٫]([0-9]+))?"
_WITH_POINT = re.compile(_DIGITS.format(",", "."))
_WITH_COMMA = re.compile(_DIGITS.format(".", ","))
_LEADING_ZERO = re.compile("0[0-9]")


class Number(NamedTuple):
    """A text's value under each decimal mark; None where the text rules that mark out."""

    with_point: int | float | None
    with_comma: int | float | None
    fractions: str = ""  # the marks under which it has a fraction, be that only ".0"
    unit: str = ""  # "%" or a currency
    bracketed: bool = False  # as accountants write a loss

    def value(self, mark: str) -> int | float | None:
        return self.with_point if mark == "." else self.with_comma

    def has_fraction(self, mark: str) -> bool:
        return mark in self.fractions


# Digits that name something, such as 00417 or a card's number, and do not count it.
CODE = Number(None, None)


def plain(text: str) -> str:
    """With ASCII digits and signs, and without invisible marks."""
    if text.isascii():
        return text
    return re.sub(r"[^\D0-9]", _ascii_digit, text.translate(_PLAIN))


@lru_cache(1 << 12)
def read_number(text: str) -> Number | None:
    match = _NUMBER.fullmatch(plain(text))
    if not match or (match["before"] and match["after"]):
        return None
    sign, digits = match["sign"] + (match["late_sign"] or ""), match["digits"]
    if len(sign) > 1 or match["close"] + match["late_close"] != (")" if sign == "(" else ""):
        return None
    unit = match["before"] or match["after"] or ""
    longest = _PHONE_DIGITS if sign == "+" else _EXACT_DIGITS
    if _LEADING_ZERO.match(digits) or (digits.isdigit() and len(digits) > longest):
        return CODE
    point, comma = (
        _value(pattern.fullmatch(digits), sign in ("-", "("), match["exponent"] or "")
        for pattern in (_WITH_POINT, _WITH_COMMA)
    )
    if point is None and comma is None:
        return None
    fractions = "." * isinstance(point, float) + "," * isinstance(comma, float)
    return Number(point, comma, fractions, unit, sign == "(")


def _value(match: re.Match[str] | None, negative: bool, exponent: str) -> int | float | None:
    if not match:
        return None
    whole = match[1].replace(match[2], "") if match[2] else match[1]
    if len(whole) > _EXACT_DIGITS:
        return None
    value = float(f"{whole}.{match[3] or 0}{exponent}") if match[3] or exponent else int(whole)
    return None if math.isinf(value) else -value if negative else value


def _ascii_digit(match: re.Match[str]) -> str:
    return str(unicodedata.decimal(match[0]))
