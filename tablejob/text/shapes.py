"""A text's shape: its first characters, with each letter, digit and sign taken for any other.

A Chinese, Japanese or Korean character says as much as three letters, and counts so.
"""

from tablejob.core.cells import Cells


def shape_length(cells: Cells, cell: int) -> int:
    return _tally(cells, cell, 0, 7)


def letters_in(cells: Cells, cell: int) -> int:
    return _tally(cells, cell, 7, 7)


def digits_in(cells: Cells, cell: int) -> int:
    return _tally(cells, cell, 14, 6)


def signs_in(cells: Cells, cell: int) -> int:
    return _tally(cells, cell, 20, 6)


def inner_colons_in(cells: Cells, cell: int) -> int:
    return _tally(cells, cell, 26, 5)


def _tally(cells: Cells, cell: int, lowest_bit: int, bits: int) -> int:
    tallies = cells.tallies[cell]
    return tallies >> lowest_bit & (1 << bits) - 1
