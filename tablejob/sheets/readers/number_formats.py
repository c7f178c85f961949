"""Show a stored number as its Excel number format does, except that dates are ISO dates."""

import math
import re
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache, partial
from typing import NamedTuple

from xlrd.formatting import std_format_strings

from tablejob.sheets.readers.iso_dates import Shown, duration, moment_of
from tablejob.sheets.readers.plain_values import unit_in, with_sign

_TOKEN = re.compile(r'"[^"]*"?|\[[^\]]*\]?|[\\_*].?|general|e[+-]|am/pm|a/p|.', re.I | re.S)
_ELAPSED = re.compile(r"\[(?:h+|m+|s+)\]", re.IGNORECASE)
_FRACTION = re.compile(r"(?:(?<=s)|(?<=s\]))[.,]0+")
_DIGITS = ("0", "#", "?")
_EXACT = Context(prec=700, rounding=ROUND_HALF_UP)
_USUAL_MASK = re.compile(r"(?:#+,)?#*0(?:\.(0+))?")
_HALF_UP = 1 + 1e-15  # a double that stands for 2.675 is a little less
_DAY = 86_400
# The built-in formats of East Asian and Thai versions of Excel, which no file spells out.
_LOCAL_TIMES = {32, 33, 75, 76, 78, 79, 80}
_LOCAL_DATES = {*range(27, 37), *range(50, 59), *range(71, 82)}


class NumberFormat(NamedTuple):
    show: Callable[[float], str]
    moment: Shown | None = None  # for a date or time of day
    is_duration: bool = False
    is_percent: bool = False
    unit: str = ""
    from_1904: bool = False


def built_in_format(number: int) -> str:
    if number in _LOCAL_DATES:
        return "h:mm" if number in _LOCAL_TIMES else "yyyy-mm-dd"
    # The sign of these currency formats is the reader's own, so the file does not tell it.
    return str(std_format_strings.get(number, "General")).replace("$", "")


def general(value: float) -> str:
    """Excel keeps 15 digits; what a double holds beyond them is noise."""
    return f"{value + 0.0:.15g}".upper()


def general_percent(value: float) -> str:
    return f"{general(value * 100)}%"


@lru_cache(maxsize=4096)
def number_format(code: str, from_1904: bool = False) -> NumberFormat:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code[:255]):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    if found := _time_format(sections[0], from_1904):
        return found
    is_percent = "%" in sections[0] and not set(sections[0]).isdisjoint(_DIGITS)
    show: Callable[[float], str] = general
    if any(token.startswith(("[<", "[>", "[=")) for section in sections for token in section):
        show = general_percent if is_percent else general
    elif [token.lower() for section in sections for token in section] != ["general"]:
        show = partial(_by_sign, [_section(tokens) for tokens in sections[:3]])
    return NumberFormat(show, is_percent=is_percent, unit="%" if is_percent else _unit(sections[0]))


def _time_format(tokens: list[str], from_1904: bool) -> NumberFormat | None:
    """None for a number, whose unit may stand unquoted and so hold a date's letters: `0 days`."""
    lowered = (token.lower() for token in tokens)
    codes = "".join(t for t in lowered if len(t) == 1 or t == "general" or _ELAPSED.fullmatch(t))
    codes, fractions = _FRACTION.subn("", codes)
    if _ELAPSED.search(codes):
        return NumberFormat(partial(_duration, bool(fractions)), is_duration=True)
    if "#" in codes or "general" in codes or ("0" in codes and "yy" not in codes.partition("0")[0]):
        return None
    has_time = "h" in codes or "s" in codes
    has_date = not set("ydg").isdisjoint(codes) or ("m" in codes and not has_time)
    if not (has_date or has_time):
        return None
    shown = Shown(has_date, has_time, bool(fractions))
    return NumberFormat(partial(_moment, shown, from_1904), shown, from_1904=from_1904)


def _unit(tokens: list[str]) -> str:
    places = [at for at, token in enumerate(tokens) if token.lower() in (*_DIGITS, "general")]
    if not places:
        return ""
    before, after = tokens[: places[0]], tokens[places[-1] + 1 :]
    if currency := next((name for t in tokens if t.startswith("[$") and (name := _literal(t))), ""):
        return currency.strip()
    # After a scaling comma, "k" or "million" is the unit of the text and not of what is stored.
    after = [] if after[:1] == [","] else after
    return unit_in("".join(map(_literal, before)), "".join(map(_literal, after)))


def _by_sign(sections: list[Callable[[float], str]], value: float) -> str:
    """A format that hides a number, as `;;;` does, must not lose it."""
    if not math.isfinite(value):
        return general(value)
    if value >= 0:
        shown = sections[2 if value == 0 and len(sections) > 2 else 0](abs(value))
    elif len(sections) > 1:
        shown = with_sign(sections[1](-value))
    elif (shown := sections[0](-value)) and shown != sections[0](0):
        shown = f"-{shown}"
    return shown or general(value)


def _section(tokens: list[str]) -> Callable[[float], str]:
    places = [at for at, token in enumerate(tokens) if token in _DIGITS]
    if not places:
        pieces = [None if t.lower() in ("general", "@") else _literal(t) for t in tokens]
        return lambda value: "".join(general(value) if p is None else p for p in pieces).strip()
    start, end = places[0], places[-1] + 1
    start -= tokens[start - 1 : start] == ["."]
    mask = tokens[start:end]
    if "/" in mask and "?" in mask:  # a fraction, which is exact as a decimal number
        return general
    before, after = ("".join(map(_literal, part)) for part in (tokens[:start], tokens[end:]))
    before, after = before.lstrip(), after.rstrip()
    if set(mask) == {"?"} and before.strip():  # the padding after the dash that stands for zero
        return lambda value: before + (general(value) if value else "") + after
    thousands = len(after) - len(after.lstrip(",")) if tokens[end : end + 1] == [","] else 0
    shift = 2 * tokens.count("%") - 3 * thousands
    after, digits = after[thousands:], _digits(mask)
    # Decimal arithmetic is slow, and the usual masks need it only for very long numbers.
    usual = _USUAL_MASK.fullmatch("".join(mask))
    decimals = len(usual[1] or "") if usual else 0
    spec, scale = f"{',' * (',' in mask)}.{decimals}f", 10.0**shift * _HALF_UP
    longest = 10.0 ** (12 - decimals - shift) if usual else 0

    def show(value: float) -> str:
        if value < longest:
            return before + format(value * scale, spec) + after
        return before + digits(Decimal(f"{value:.15g}").scaleb(shift, _EXACT)) + after

    return show


def _digits(mask: list[str]) -> Callable[[Decimal], str]:
    exponent = next((at for at, t in enumerate(mask) if t.lower() in ("e+", "e-")), None)
    mask = mask[:exponent]
    point = mask.index(".") if "." in mask else len(mask)
    whole, decimals = mask[:point], [token for token in mask[point:] if token in _DIGITS]
    if exponent is not None:
        return lambda number: f"{float(number):.{len(decimals)}E}"
    step, least_decimals = Decimal(1).scaleb(-len(decimals)), decimals.count("0")
    has_literals = not {*_DIGITS, ","}.issuperset(whole)
    grouping = "," if "," in whole and not has_literals else ""
    width = whole.count("0")

    def show(number: Decimal) -> str:
        integer, _, fraction = f"{number.quantize(step, context=_EXACT):{grouping}f}".partition(".")
        integer = integer.zfill(width)
        fraction = fraction.rstrip("0").ljust(least_decimals, "0")
        return (_masked(integer, whole) if has_literals else integer) + (
            fraction and f".{fraction}"
        )

    return show


def _masked(digits: str, mask: list[str]) -> str:
    """Digits set between the literals of a mask such as `000-0000`, from the right."""
    left, shown = list(digits), []
    for token in reversed(mask):
        if token in _DIGITS:
            shown.append(left.pop() if left else "")
        elif left and token != ",":
            shown.append(_literal(token))
    return "".join(left + shown[::-1])


def _literal(token: str) -> str:
    if token.startswith("[$"):  # a currency and its locale
        return token[2:].rstrip("]").partition("-")[0]
    if token[0] in "[_*":  # colours, padding and fill
        return ""
    return token[1:] if token[0] == "\\" else token.strip('"')


def _moment(shown: Shown, from_1904: bool, serial: float) -> str:
    if not (moment := moment_of(serial, from_1904)):
        return general(serial)
    is_time_alone = shown.time and serial < 1 and not from_1904
    return (shown._replace(date=False) if is_time_alone else shown).text(moment)


def _duration(with_fraction: bool, days: float) -> str:
    return duration(days * _DAY, with_fraction) if abs(days) < 1e12 else general(days)
