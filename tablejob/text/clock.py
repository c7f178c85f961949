"""Read the time of day that follows a date, with its zone."""

from datetime import datetime, timedelta

from tablejob.core.buffers import Buffer
from tablejob.text.scanner import Scanner
from tablejob.text.traits import Character

_COLON, _POINT, _COMMA, _MINUS, _T, _Z, _M, _P = b":.,-tzmp"
_MICRO_DIGITS = 6
_NONE = -1


class ClockReader:
    def __init__(self, scanner: Scanner) -> None:
        self._scanner = scanner
        self._hour = self._minute = self._second = 0
        self._fraction = self._fraction_end = 0  # places in the scanner
        self._has_zone = False
        self._offset = 0  # in minutes

    def read(self) -> bool:
        """Whether the rest of the text is a time, or nothing."""
        scanner = self._scanner
        self._hour = _NONE
        if scanner.is_done():
            return True
        if not scanner.take(_T):
            scanner.take(_COMMA)
            scanner.take_space()
            if not scanner.take_word(b"at "):
                scanner.take_word(b"- ")
        self._hour = scanner.take_digits(1, 2)
        self._minute = scanner.take_digits(2, 2) if scanner.take(_COLON) else _NONE
        self._second = scanner.take_digits(2, 2) if scanner.take(_COLON) else 0
        self._take_fraction()
        self._take_half_of_day()
        is_time = 0 <= self._hour < 24 and 0 <= self._minute < 60 and 0 <= self._second < 60
        return is_time and self._take_zone() and scanner.is_done()

    def write(self, out: Buffer, date_start: int) -> None:
        """Behind the date. With a zone, both are given in UTC."""
        if self._hour == _NONE:
            return
        out.write(b"T")
        out.write_number(self._hour, 2)
        out.append(_COLON)
        out.write_number(self._minute, 2)
        if self._offset:
            local = datetime.fromisoformat(out.decoded(date_start, out.size))
            out.cut(date_start)
            out.write((local - timedelta(minutes=self._offset)).isoformat("T", "minutes").encode())
        out.append(_COLON)
        out.write_number(self._second, 2)
        for at in range(self._fraction, self._fraction_end):
            out.append(self._scanner.codes[at])
        if self._has_zone:
            out.write(b"Z")

    def _take_fraction(self) -> None:
        scanner = self._scanner
        self._fraction = self._fraction_end = scanner.at
        if scanner.has(Character.DIGIT, 1) and scanner.take(_POINT):
            while scanner.take_if(Character.DIGIT):
                is_zero = scanner.codes[scanner.at - 1] == ord("0")
                if not is_zero and scanner.at - self._fraction <= _MICRO_DIGITS + 1:
                    self._fraction_end = scanner.at

    def _take_half_of_day(self) -> None:
        scanner = self._scanner
        scanner.take_space()
        start, is_late = scanner.at, scanner.code() == _P
        if scanner.take_any(b"ap"):
            scanner.take(_POINT)
            scanner.take_space()
        if scanner.at == start or not scanner.take(_M):
            scanner.move_to(start)
            return
        scanner.take(_POINT)
        scanner.take_space()
        if 0 <= self._hour <= 12:
            self._hour = self._hour % 12 + 12 * is_late

    def _take_zone(self) -> bool:
        """Of those with a name only UTC is taken: the others mean several."""
        scanner = self._scanner
        self._has_zone = scanner.take(_Z) or scanner.take_word(b"utc") or scanner.take_word(b"gmt")
        self._offset, is_behind = 0, scanner.code() == _MINUS
        has_seconds = scanner.find(_COLON, scanner.find(_COLON, 0, scanner.at) + 1, scanner.at) >= 0
        # "9:00-11:00" is a span of time, unless the seconds or a "T" show that a program wrote it.
        is_span = is_behind and not (self._has_zone or has_seconds or scanner.codes[10] == _T)
        if is_span or not scanner.take_any(b"+-"):
            return True
        both = scanner.take_digits(4, 4)
        hours = both // 100 if both >= 0 else scanner.take_digits(1, 2)
        minutes = scanner.take_digits(2, 2) if scanner.take(_COLON) else max(both, 0) % 100
        self._has_zone, self._offset = True, (60 * hours + minutes) * (-1 if is_behind else 1)
        return 0 <= hours <= 14 and minutes in (0, 30, 45)
