"""Read a number as people write it: grouped, signed, with a unit, in any script's digits."""

from decimal import Decimal

from tablejob.core.buffers import Buffer
from tablejob.text.digits import notation_of_run, take_run, write_run
from tablejob.text.notation import NUMBER, Notation
from tablejob.text.scanner import Scanner
from tablejob.text.traits import Character
from tablejob.text.unit_names import is_grouped_by, take_sign_of_unit, take_unit

_PHONE_DIGITS = 9
_LARGEST_EXPONENT = 290  # so that the value is still a double
_WRITTEN_OUT = 20  # powers of ten
_PLUS, _MINUS, _OPEN, _CLOSE, _POINT, _COMMA, _EQUALS, _S = b"+-().,=s"
_EURO = ord("€")
_TRIANGLE = ord("△")  # the minus of Japanese accounts


class NumberReader:
    """Reads the text that its scanner holds."""

    def __init__(self, scanner: Scanner) -> None:
        self._scanner = scanner
        self._sign = self._start = self._end = self._exponent = 0
        self.unit_start = self.unit_end = 0  # places in the scanner

    def read(self) -> int:
        """The text's `Notation`; 0 if it is no number."""
        scanner = self._scanner
        scanner.move_to(0)
        self._sign = self._exponent = self.unit_start = self.unit_end = unit = 0
        if not scanner.has(Character.DIGIT):
            scanner.take(_EQUALS)  # a tied rank
            self._take_sign()
            unit = self._take_sign_of_unit()
            if unit and not self._sign:
                self._take_sign()
        self._start = scanner.at
        take_run(scanner)
        self._end = scanner.at
        notation = (
            notation_of_run(scanner, self._start, self._end) if self._end > self._start else 0
        )
        if notation and (self._sign or unit or not scanner.is_done()):
            return self._read_around(notation | unit)
        return notation

    def write(self, mark: int, out: Buffer) -> None:
        """The plain form of what was last read, under a decimal mark."""
        first = out.size
        if self._sign in (_MINUS, _OPEN):
            out.append(_MINUS)
        write_run(self._scanner, self._start, self._end, mark, out)
        if out.equals(first, out.size, b"-0"):
            out.cut(first)
            out.write(b"0")
        elif self._exponent:
            written = Decimal(f"{out.decoded(first, out.size)}e{self._exponent}")
            out.cut(first)
            out.write(plain_decimal(written).encode())

    def _read_around(self, notation: int) -> int:
        scanner = self._scanner
        if not self._take_ending(notation):
            return 0
        is_closed = self._take_close()
        if not self.unit_end:
            notation |= self._take_sign_of_unit() or (0 if is_closed else self._take_unit())
        is_closed = is_closed or self._take_close()
        if not scanner.is_done() or is_closed != (self._sign == _OPEN):
            return 0
        is_long = self._end - self._start > _PHONE_DIGITS and not self.unit_end
        if self._sign == _PLUS and is_long and _has_only_spaces(scanner, self._start, self._end):
            return Notation.CODE
        if notation & Notation.CODE:
            return 0 if self.unit_end else Notation.CODE
        return 0 if self._is_name(notation) else self._completed(notation)

    def _completed(self, notation: int) -> int:
        is_point = notation & Notation.POINTED != 0
        is_open = notation & Notation.TWO_WAYS and notation & Notation.MONEY
        if is_open and self._is_grouped_by(is_point):
            notation |= Notation.GROUPED_BY_CURRENCY
        if self._exponent and notation & Notation.TWO_WAYS:  # nobody groups a mantissa
            notation ^= Notation.TWO_WAYS | NUMBER
            notation |= Notation.BY_POINT if is_point else Notation.BY_COMMA
        notation |= Notation.FRACTION if self._exponent else 0
        return notation | (Notation.BRACKETED if self._sign == _OPEN else 0)

    def _is_grouped_by(self, is_point: bool) -> bool:
        """Those who write the euro's sign after the number write points between its groups."""
        if self._scanner.codes[self.unit_start] == _EURO:
            return is_point and self.unit_start > self._start
        return is_grouped_by(self._scanner, self.unit_start, self.unit_end, is_point)

    def _is_name(self, notation: int) -> bool:
        """Such as "(2008)", "1990s", "2010 season" and "PHP 7.4"."""
        scanner = self._scanner
        if notation & Notation.MONEY:
            is_word = self.unit_start < self._start and self.unit_end - self.unit_start > 2
            is_word = is_word and scanner.bits[self.unit_end - 1] & Character.LETTER != 0
            return is_word and scanner.codes[self._end - 2] == _POINT
        scanner.move_to(self._start)
        if not 1800 <= scanner.take_digits(4, 4) <= 2100 or scanner.at != self._end:
            return False
        is_decade = scanner.take(_S) and scanner.is_done()
        return is_decade or self._sign == _OPEN or notation & Notation.WORD_UNIT != 0

    def _take_sign(self) -> None:
        scanner = self._scanner
        if scanner.code() in (_PLUS, _MINUS, _OPEN, _TRIANGLE):
            self._sign = _MINUS if scanner.code() == _TRIANGLE else scanner.code()
            scanner.move_to(scanner.at + 1)
            scanner.take_space()

    def _take_ending(self, notation: int) -> bool:
        """An exponent, a dash for no cents, an ordinal's point, or a bookkeeper's minus."""
        scanner = self._scanner
        if scanner.take_word(b"e-") or scanner.take_word(b"e+"):
            is_small, power = scanner.codes[scanner.at - 1] == _MINUS, scanner.take_digits(1, 3)
            self._exponent = -power if is_small else power
            return 0 <= power <= _LARGEST_EXPONENT
        if scanner.take_word(b",-") or scanner.take_word(b".-"):
            scanner.take(_MINUS)
        elif notation & Notation.FRACTION and not self._sign and scanner.take(_MINUS):
            self._sign = _MINUS
        elif scanner.at + 1 == scanner.size:
            scanner.take(_POINT)
        return True

    def _take_close(self) -> bool:
        self._scanner.take_space()
        is_closed = self._scanner.take(_CLOSE)
        self._scanner.take_space()
        return is_closed

    def _take_sign_of_unit(self) -> int:
        start = self._scanner.at
        unit = self._mark_unit(start, take_sign_of_unit(self._scanner))
        self._scanner.take_space()
        return unit

    def _take_unit(self) -> int:
        start = self._scanner.at
        return self._mark_unit(start, take_unit(self._scanner))

    def _mark_unit(self, start: int, unit: int) -> int:
        scanner = self._scanner
        if unit:
            self.unit_start = start
            self.unit_end = scanner.at - (scanner.codes[scanner.at - 1] == _POINT)
        else:
            scanner.move_to(start)
        return unit


def plain_decimal(number: Decimal) -> str:
    """With an exponent only where it is very large or small."""
    number = number.normalize()
    return format(number, "f" if abs(number.adjusted()) <= _WRITTEN_OUT else "e")


def _has_only_spaces(scanner: Scanner, start: int, end: int) -> bool:
    return scanner.find(_POINT, start, end) < 0 and scanner.find(_COMMA, start, end) < 0
