"""A run of digits with marks between them, and what it is under each decimal mark."""

from tablejob.core.buffers import Buffer
from tablejob.text.notation import NUMBER, Notation
from tablejob.text.scanner import Scanner
from tablejob.text.traits import Character

_EXACT_DIGITS = 15  # a double holds no more, and a longer run of digits is an identifier
_ZERO, _ONE, _POINT, _COMMA, _SPACE, _APOSTROPHE = b"01., '"
_ARABIC_POINT = ord("٫")
_NOTHING, _WHOLE, _FRACTION = 0, 1, 2


def take_run(scanner: Scanner) -> None:
    if scanner.has(Character.DIGIT, 1):
        scanner.take_any(b".,")
    while scanner.take_if(Character.DIGIT):
        if scanner.has(Character.DIGIT, 1) and _is_mark(scanner.code()):
            scanner.move_to(scanner.at + 1)


def notation_of_run(scanner: Scanner, start: int, end: int) -> int:
    notation, digits = Notation.ZERO, 0
    for at in range(start, end):
        code = scanner.codes[at]
        if scanner.bits[at] & Character.DIGIT:
            notation, digits = notation if code == _ZERO else notation & ~Notation.ZERO, digits + 1
        elif code in (_POINT, _SPACE):
            notation |= Notation.POINTED if code == _POINT else Notation.SPACED
    if scanner.codes[start] == _ZERO and scanner.bits[start + 1] & Character.DIGIT:
        return Notation.CODE
    if digits == end - start:
        notation |= NUMBER | (Notation.HUNDREDS if digits == 3 else 0)
        return notation if digits <= _EXACT_DIGITS else Notation.CODE
    point, comma = _reading(scanner, start, end, _POINT), _reading(scanner, start, end, _COMMA)
    if not (point or comma) or _may_be_address(scanner, start, end):
        return 0
    notation |= (Notation.BY_POINT if point else 0) | (Notation.BY_COMMA if comma else 0)
    if point and comma and point != comma:
        return notation | Notation.TWO_WAYS
    if scanner.codes[end - 1] == _ZERO and scanner.codes[end - 2] == _ONE and end - start > 3:
        notation |= Notation.TENTH if scanner.codes[end - 3] == _POINT else 0
    return notation | (Notation.FRACTION if max(point, comma) == _FRACTION else 0)


def write_run(scanner: Scanner, start: int, end: int, mark: int, out: Buffer) -> None:
    """Without groups, with a point, and with no zeros at the end of a fraction."""
    first, point = out.size, 0
    for at in range(start, end):
        if scanner.bits[at] & Character.DIGIT:
            out.append(scanner.codes[at])
        elif scanner.codes[at] in (mark, _ARABIC_POINT):
            if out.size == first:
                out.append(_ZERO)
            out.append(_POINT)
            point = out.size
    while point and out.at(out.size - 1) == _ZERO:
        out.cut(out.size - 1)
    if point and out.size == point:
        out.cut(point - 1)


def _is_mark(code: int) -> bool:
    return code in (_POINT, _COMMA, _SPACE, _APOSTROPHE, _ARABIC_POINT)


def _reading(scanner: Scanner, start: int, end: int, mark: int) -> int:
    """Groups have three digits; but India writes commas between groups of two before the last."""
    separator = run = first = middle = whole = 0
    at = start
    while at < end and scanner.codes[at] not in (mark, _ARABIC_POINT):
        if scanner.bits[at] & Character.DIGIT:
            run, whole = run + 1, whole + 1
        elif not separator:
            separator, first, run = scanner.codes[at], run, 0
        elif scanner.codes[at] == separator and (not middle or middle == run):
            middle, run = run, 0
        else:
            return _NOTHING
        at += 1
    is_indian = middle == 2 and separator == _COMMA and first < 3
    is_grouped = 1 <= first <= 3 and run == 3 and (middle in (0, 3) or is_indian)
    if whole > _EXACT_DIGITS or (separator and (not is_grouped or scanner.codes[start] == _ZERO)):
        return _NOTHING
    for after in range(at + 1, end):
        if not scanner.bits[after] & Character.DIGIT:
            return _NOTHING
    return _FRACTION if at < end else _WHOLE


def _may_be_address(scanner: Scanner, start: int, end: int) -> bool:
    """As 192.168.100.200, which is also a number with points between its groups."""
    parts, value = 1, 0
    for at in range(start, end):
        if scanner.codes[at] == _POINT:
            parts, value = parts + 1, 0
        else:
            value = 10 * value + scanner.codes[at] - _ZERO
            if value > 255 or not scanner.bits[at] & Character.DIGIT:
                return False
    return parts == 4 and scanner.codes[end - 3] != _ZERO
