"""A text's shape: its first characters, with each letter, digit and sign taken for any other.

A Chinese, Japanese or Korean character says as much as three letters, and counts so.
"""

from tablejob.core.buffers import folded, hashed
from tablejob.core.cells import Cells
from tablejob.text.scanner import Scanner
from tablejob.text.traits import Character, Trait

_CHARACTERS = 40

_LETTER, _DIGIT, _SIGN, _SPACE, _COLON = b"a9- :"
# The lowest bit of each count in a cell's `tallies`.
_LENGTH, _LETTERS, _DIGITS, _SIGNS, _COLONS, _END = 0, 7, 14, 20, 26, 31


def add_shape(scanner: Scanner, cells: Cells, cell: int) -> int:
    """Fill the cell's `shape` and `tallies`, and give the traits that follow from its shape."""
    shape = tallies = recent = 0  # the last has a byte for each of the last few kinds
    for at in range(min(scanner.size, _CHARACTERS)):
        kind = _kind(scanner.codes[at], scanner.bits[at])
        for _ in range(3 if scanner.bits[at] & Character.DENSE else 1):
            shape = hashed(shape, kind)
            tallies += 1 << _LENGTH | (kind == _LETTER) << _LETTERS
        tallies += (kind == _DIGIT) << _DIGITS | (kind == _SIGN) << _SIGNS
        tallies += (kind == _SPACE and recent & 0xFF == _COLON) << _COLONS
        recent = (recent & 0xFFFFFF) << 8 | kind
    cells.shape[cell], cells.tallies[cell] = folded(shape), tallies
    one_decimal = _DIGIT << 16 | _SIGN << 8 | _DIGIT
    return (
        Trait.DECIMALS
        if one_decimal == recent & 0xFFFFFF or recent == one_decimal << 8 | _DIGIT
        else 0
    )


def shape_length(cells: Cells, cell: int) -> int:
    return _tally(cells, cell, _LENGTH, _LETTERS)


def letters_in(cells: Cells, cell: int) -> int:
    return _tally(cells, cell, _LETTERS, _DIGITS)


def digits_in(cells: Cells, cell: int) -> int:
    return _tally(cells, cell, _DIGITS, _SIGNS)


def signs_in(cells: Cells, cell: int) -> int:
    return _tally(cells, cell, _SIGNS, _COLONS)


def inner_colons_in(cells: Cells, cell: int) -> int:
    return _tally(cells, cell, _COLONS, _END)


def _kind(code: int, bits: int) -> int:
    if bits & Character.LETTER:
        return _LETTER
    return _DIGIT if bits & Character.DIGIT else code if code in (_SPACE, _COLON) else _SIGN


def _tally(cells: Cells, cell: int, lowest_bit: int, end_bit: int) -> int:
    return cells.tallies[cell] >> lowest_bit & (1 << end_bit - lowest_bit) - 1
