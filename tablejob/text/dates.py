"""Read a whole date, with or without a time of day. A year of two digits is not guessed at."""

from tablejob.core.buffers import Buffer
from tablejob.core.vocabulary import Vocabulary
from tablejob.text import words
from tablejob.text.characters import codes_of
from tablejob.text.clock import ClockReader
from tablejob.text.notation import DATE, Notation
from tablejob.text.scanner import Scanner
from tablejob.text.traits import Character

_MONTHS = Vocabulary(words.MONTHS)
_WEEKDAYS = Vocabulary(dict.fromkeys(words.WEEKDAYS, 1))
_ORDINAL_ENDINGS = Vocabulary(dict.fromkeys(("st", "nd", "rd", "th", "er", "º"), 1))
_YEAR, _KOREAN_YEAR, _MONTH, _KOREAN_MONTH, _DAY, _KOREAN_DAY = codes_of("年년月월日일")
_RUSSIAN_YEAR, _POLISH_YEAR = codes_of("гr")
_POINT, _COMMA, _DASH = b".,-"
# Outside these, digits alone are of another calendar: Persian and Islamic below, Buddhist above.
_FIRST_YEAR, _LAST_YEAR = 1583, 2200
_FIRST_NAMED_YEAR = 1000


class DateReader:
    """Reads the text that its scanner holds."""

    def __init__(self, scanner: Scanner) -> None:
        self._scanner = scanner
        self._clock = ClockReader(scanner)
        self._year = self._month = self._day = 0  # as if the day came first

    def read(self) -> int:
        """The text's `Notation`; 0 if it is no date."""
        scanner = self._scanner
        scanner.move_to(0)
        if scanner.take_letters() and _WEEKDAYS.find(scanner.word):
            self._take_gap()
        else:
            scanner.move_to(0)
        self._year = scanner.take_digits(4, 4)
        if self._year >= 0:
            notation = self._after_year()
        else:
            notation = self._from_day() if scanner.has(Character.DIGIT) else self._from_month()
        return notation if notation and self._year <= _LAST_YEAR and self._clock.read() else 0

    def write(self, month_first: bool, out: Buffer) -> None:
        """What was last read, in ISO form. `month_first` is for a date that has that order."""
        start = out.size
        out.write_number(self._year, 4)
        out.append(_DASH)
        out.write_number(self._day if month_first else self._month, 2)
        out.append(_DASH)
        out.write_number(self._month if month_first else self._day, 2)
        self._clock.write(out, start)

    def _after_year(self) -> int:
        scanner = self._scanner
        mark = scanner.code()
        if self._take_word(_YEAR, _KOREAN_YEAR):
            self._month = scanner.take_digits(1, 2)
            self._day = scanner.take_digits(1, 2) if self._take_word(_MONTH, _KOREAN_MONTH) else -1
            if not self._take_word(_DAY, _KOREAN_DAY):
                return 0
        elif scanner.take_any(b"-/."):
            self._month = self._take_part(mark)
            self._day = scanner.take_digits(1, 2)
            scanner.take(_POINT)
        else:
            return 0
        return DATE if self._exists(self._month, self._day, _FIRST_YEAR) else 0

    def _from_day(self) -> int:
        scanner = self._scanner
        self._take_day()
        mark, after_day = scanner.code(), scanner.at
        if scanner.take_any(b"-/.") and (month := self._take_part(mark)) >= 0:
            self._month, self._year = month, scanner.take_digits(4, 4)
            return self._in_either_order() | (Notation.POINTED if mark == _POINT else 0)
        scanner.move_to(after_day)
        self._take_gap()
        self._take_month()
        return self._with_year()

    def _from_month(self) -> int:
        self._take_month()
        self._take_day()
        self._take_gap()
        return self._with_year()

    def _in_either_order(self) -> int:
        day_first = self._exists(self._month, self._day, _FIRST_YEAR)
        month_first = self._exists(self._day, self._month, _FIRST_YEAR)
        if day_first and month_first:
            return DATE if self._day == self._month else DATE | Notation.TWO_WAYS
        if not (day_first or month_first):
            self._year = _LAST_YEAR + 1
        return Notation.DAY_FIRST if day_first else Notation.MONTH_FIRST

    def _with_year(self) -> int:
        scanner = self._scanner
        self._year = scanner.take_digits(4, 4)
        if scanner.has(Character.LETTER, 1) and scanner.codes[scanner.at + 2] == _POINT:
            self._take_word(_RUSSIAN_YEAR, _POLISH_YEAR)
            scanner.take(_POINT)
        return DATE if self._exists(self._month, self._day, _FIRST_NAMED_YEAR) else 0

    def _take_part(self, mark: int) -> int:
        """Digits between two marks; -1 if they are not there."""
        scanner = self._scanner
        scanner.take_space()
        part = scanner.take_digits(1, 2)
        if not scanner.take(mark):
            return -1
        scanner.take_space()
        return part

    def _take_day(self) -> None:
        scanner = self._scanner
        self._day = scanner.take_digits(1, 2)
        end = scanner.at
        if scanner.take_letters() and not _ORDINAL_ENDINGS.find(scanner.word):
            scanner.move_to(end)

    def _take_month(self) -> None:
        self._month = _MONTHS.find(self._scanner.word) if self._scanner.take_letters() else 0
        self._take_gap()

    def _take_gap(self) -> None:
        while self._scanner.take_any(b"-.,/ "):
            pass
        if not self._scanner.take_word(b"de "):
            self._scanner.take_word(b"of ")

    def _take_word(self, code: int, other: int) -> bool:
        """One of two characters, with the spaces around it."""
        scanner, start = self._scanner, self._scanner.at
        scanner.take_space()
        if not (scanner.take(code) or scanner.take(other)):
            scanner.move_to(start)
            return False
        scanner.take_space()
        return True

    def _exists(self, month: int, day: int, first_year: int) -> bool:
        year = self._year
        if month == 2:
            days = 29 if year % 4 == 0 and (year % 100 != 0 or year % 400 == 0) else 28
        else:
            days = 30 if month in (4, 6, 9, 11) else 31
        return year >= first_year and 1 <= month <= 12 and 1 <= day <= days
