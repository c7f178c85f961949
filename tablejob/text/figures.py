"""The figures in a cell's text, and what stands around them."""

from tablejob.core.buffers import folded, hashed
from tablejob.core.cells import Cells
from tablejob.text.characters import bits_of, code_at, length_at, plain_code
from tablejob.text.traits import Character

_ZERO, _HASH, _POINT, _COMMA, _MINUS, _PLUS, _SPACE = b"0#.,-+ "
_DIGITS_WITHIN = 12
_PATTERN_WITHIN = 24


def leading_digits(cells: Cells, cell: int) -> int:
    """The digits among the first characters, as one number; -1 if there are none."""
    at = cells.start[cell]
    number = -1
    for _ in range(min(cells.length[cell], _DIGITS_WITHIN)):
        code = code_at(cells.text, at)
        if bits_of(code) & Character.DIGIT:
            number = 10 * max(number, 0) + plain_code(code) - _ZERO
        at += length_at(cells.text, at)
    return number


def pattern_of(cells: Cells, cell: int, longest: int = _PATTERN_WITHIN) -> int:
    """A hash of the text's start with "#" for each figure, such as "# kg"."""
    at = cells.start[cell]
    pattern, length, in_figure = 0, 0, False
    for _ in range(min(cells.length[cell], _PATTERN_WITHIN)):
        code = code_at(cells.text, at)
        at += length_at(cells.text, at)
        is_sign = plain_code(code) in (_MINUS, _PLUS) and _is_digit_at(cells, at, cells.end[cell])
        goes_on = in_figure and (_is_digit(code) or code in (_POINT, _COMMA))
        in_figure = goes_on or is_sign or _is_digit(code)
        if not goes_on and length < longest:
            pattern, length = hashed(pattern, _HASH if in_figure else max(code, _SPACE)), length + 1
    return folded(pattern)


def _is_digit(code: int) -> bool:
    return bits_of(code) & Character.DIGIT != 0


def _is_digit_at(cells: Cells, at: int, end: int) -> bool:
    return at < end and _is_digit(code_at(cells.text, at))
