"""The currency or the unit that stands beside a number."""

from tablejob.core.vocabulary import Vocabulary
from tablejob.text import words
from tablejob.text.characters import plain
from tablejob.text.notation import Notation
from tablejob.text.scanner import Scanner
from tablejob.text.traits import Character

_CURRENCY, _CODE, _COMMAS, _POINTS, _UNIT, _NO_UNIT = (1 << place for place in range(6))
_LISTS = {
    _CURRENCY: words.CURRENCIES,
    _CODE: words.CURRENCY_CODES,
    _COMMAS: words.CURRENCIES_GROUPED_BY_COMMAS,
    _POINTS: words.CURRENCIES_GROUPED_BY_POINTS,
    _UNIT: words.UNITS,
    _NO_UNIT: words.NO_UNITS | words.MONTHS.keys(),
}
_WORDS = Vocabulary(
    {
        plain(word): sum(bit for bit, some in _LISTS.items() if word in some)
        for listed in _LISTS.values()
        for word in listed
    }
)
_LONGEST_UNIT = 14
_COUNTRY_LETTERS = 3  # of "US$"
_PERCENT, _POINT, _SLASH, _SPACE = b"%./ "


def take_sign_of_unit(scanner: Scanner) -> int:
    """A percent sign or a currency, if one is next. Gives its `Notation`, or 0."""
    if scanner.take(_PERCENT):
        return Notation.PERCENT
    start, is_upper = scanner.at, scanner.has(Character.UPPER)
    letters = scanner.take_letters()
    if (not letters or (is_upper and letters <= _COUNTRY_LETTERS)) and scanner.take_if(
        Character.CURRENCY
    ):
        return Notation.MONEY
    if letters and _WORDS.find(scanner.word) & (_CURRENCY | (_CODE if is_upper else 0)):
        scanner.take(_POINT)
        return Notation.MONEY
    scanner.move_to(start)
    return 0


def is_grouped_by(scanner: Scanner, start: int, end: int, is_point: bool) -> bool:
    """Whether the currency here is known to be written with points, or commas, between groups."""
    return _WORDS.find(scanner.hash(start, end)) & (_POINTS if is_point else _COMMAS) != 0


def take_unit(scanner: Scanner) -> int:
    """All the rest of the text, if it may be a unit. Gives its `Notation`, or 0."""
    start, end = scanner.at, scanner.size - (scanner.codes[scanner.size - 1] == _POINT)
    if not 0 < end - start <= _LONGEST_UNIT:
        return 0
    listed, slash = _WORDS.find(scanner.hash(start, end)), scanner.find(_SLASH, start, end)
    is_lower = scanner.has(Character.LOWER | Character.DENSE)
    stands_apart = scanner.codes[start - 1] == _SPACE or scanner.has(Character.DENSE)
    if slash > start and _WORDS.find(scanner.hash(start, slash)) & _UNIT:  # "mg/l"
        scanner.move_to(slash + 1)
        listed = _UNIT
    elif listed & _UNIT:
        scanner.move_to(end)
    scanner.take_letters()
    if scanner.at < end or listed & _NO_UNIT:
        return 0
    scanner.move_to(scanner.size)
    return Notation.UNIT if listed & _UNIT else Notation.WORD_UNIT * (is_lower and stands_apart)
