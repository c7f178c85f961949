"""The sort of a text that has digits: a year, a date, a number, a quantity, or none of them."""

from tablejob.core.vocabulary import Vocabulary
from tablejob.text.characters import codes_of
from tablejob.text.scanner import Scanner
from tablejob.text.traits import Character, Trait
from tablejob.text.words import MONTHS

_MONTH_STARTS = Vocabulary({name[:3]: 1 for name in MONTHS})
_YEAR, _KOREAN_YEAR, _MONTH, _KOREAN_MONTH, _PERIOD = codes_of("年년月월度")
_PLUS_MINUS, _AT_MOST, _AT_LEAST, _TRIANGLE, _FULL_TRIANGLE = codes_of("±≤≥△▲")
_PER_MILLE, _ARABIC_POINT = codes_of("‰٫")
_LONGEST_UNIT = 7
_MOST_AFTER_DATE = 18


def sort_of_figures(scanner: Scanner) -> int:
    if _is_year(scanner):
        return Trait.YEAR
    if _is_numeric_date(scanner) or _is_named_date(scanner):
        return Trait.DATE
    scanner.move_to(0)
    while _take_sign(scanner):
        pass
    start = scanner.at
    if _is_number(scanner):
        return Trait.NUMBER
    scanner.move_to(start)
    return Trait.QUANTITY if _is_quantity(scanner) else Trait.ALPHANUMERIC


def _is_year(scanner: Scanner) -> bool:
    """Or two, such as 2023/24."""
    scanner.move_to(0)
    if scanner.take_word(b"fy"):
        scanner.take_space()
    if not 1900 <= scanner.take_digits(4, 4) < 2100:
        return False
    scanner.take_space()
    if scanner.take_any(b"-/"):
        scanner.take_space()
        if scanner.take_digits(2, 2) < 0 and not 1900 <= scanner.take_digits(4, 4) < 2100:
            return False
        scanner.take_space()
    if scanner.take(_YEAR) or scanner.take(_KOREAN_YEAR):
        scanner.take(_PERIOD)
    else:
        scanner.take_any(b"*")
    return scanner.is_done()


def _is_numeric_date(scanner: Scanner) -> bool:
    """Whether it starts as one."""
    scanner.move_to(0)
    if scanner.take_digits(4, 4) >= 0:
        scanner.take_space()
        if not (scanner.take_any(b"-/.") or scanner.take(_YEAR) or scanner.take(_KOREAN_YEAR)):
            return False
        scanner.take_space()
        if scanner.take_digits(1, 2) < 0:
            return False
        scanner.take_space()
        if scanner.take_any(b"-/."):
            scanner.take_space()
            return scanner.has(Character.DIGIT)
        return scanner.take(_MONTH) or scanner.take(_KOREAN_MONTH)
    for _ in range(2):
        if scanner.take_digits(1, 2) < 0 or not scanner.take_any(b"-/."):
            return False
    return scanner.take_digits(2, 4) >= 0 and not scanner.take_any(b".")


def _is_named_date(scanner: Scanner) -> bool:
    scanner.move_to(0)
    if not (scanner.take_letters() and scanner.take_word(b", ")):  # a weekday
        scanner.move_to(0)
    if scanner.take_digits(1, 2) >= 0 and not (scanner.take_letters() <= 2 and _take_gap(scanner)):
        return False
    start = scanner.at
    if not 3 <= scanner.take_letters() <= 9 or not _MONTH_STARTS.find(
        scanner.hash(start, start + 3)
    ):
        return False
    if not _take_gap(scanner) or scanner.take_digits(1, 8) < 0:
        return False
    return scanner.take_letters() in (0, 2) and scanner.size - scanner.at <= _MOST_AFTER_DATE


def _take_gap(scanner: Scanner) -> bool:
    start = scanner.at
    while scanner.take_any(b"-., "):
        pass
    scanner.take_word(b"de ")
    return scanner.at > start


def _take_sign(scanner: Scanner) -> bool:
    if scanner.take_any(b"-+~<>( ") or scanner.take_if(Character.CURRENCY):
        return True
    code = scanner.code()
    is_sign = code in (_PLUS_MINUS, _AT_MOST, _AT_LEAST, _TRIANGLE, _FULL_TRIANGLE)
    return is_sign and scanner.take(code)


def _is_number(scanner: Scanner) -> bool:
    scanner.take_any(b".,")
    if not scanner.has(Character.DIGIT):
        return False
    while (
        scanner.take_if(Character.DIGIT) or scanner.take_any(b".,' ") or scanner.take(_ARABIC_POINT)
    ):
        pass
    if (scanner.take_word(b"e-") or scanner.take_word(b"e+")) and scanner.take_digits(1, 3) < 0:
        return False
    while (
        scanner.take_any(b"%)* ") or scanner.take_if(Character.CURRENCY) or scanner.take(_PER_MILLE)
    ):
        pass
    return scanner.is_done()


def _is_quantity(scanner: Scanner) -> bool:
    """Figures first, and then two short words at most."""
    if not scanner.has(Character.DIGIT):
        return False
    words = 0
    while not scanner.is_done():
        if letters := scanner.take_letters():
            words += (letters + _LONGEST_UNIT - 1) // _LONGEST_UNIT
        else:
            scanner.move_to(scanner.at + 1)
    return words <= 2
