# cython: wraparound=False
"""Look a word up by its hash, so that compiled code need not make a string of it."""

from collections.abc import Mapping

from tablejob.core.buffers import folded, hashed, new_ints, new_longs


class Vocabulary:
    """Gives each of its words a number above 0. The hash runs over the word's code points."""

    def __init__(self, numbers: Mapping[str, int]) -> None:
        size = 1 << (4 * len(numbers)).bit_length()
        self._mask: int = size - 1
        self._hashes = new_longs(size)
        self._numbers = new_ints(size)
        for word, number in numbers.items():
            word_hash = hash_of(word)
            place = self._place(word_hash)
            self._hashes[place], self._numbers[place] = word_hash, number

    def find(self, word_hash: int) -> int:
        """0 for a word that is not there."""
        return self._numbers[self._place(word_hash)]

    def _place(self, word_hash: int) -> int:
        place = folded(word_hash) & self._mask
        while self._numbers[place] and self._hashes[place] != word_hash:
            place = (place + 1) & self._mask
        return place


def hash_of(word: str) -> int:
    word_hash = 0
    for character in word:
        word_hash = hashed(word_hash, ord(character))
    return word_hash
