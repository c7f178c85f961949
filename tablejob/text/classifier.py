# cython: wraparound=False
"""The one classifier: it reads each cell's text once, and keeps its answer in `Cells`.

Detection, structure, the sheets' detectors and the types all read that answer.
"""

from tablejob.core.buffers import folded, hashed
from tablejob.core.cells import Cells
from tablejob.text.characters import bits_of, code_at, plain_code, start_before
from tablejob.text.scanner import Scanner
from tablejob.text.shapes import add_shape
from tablejob.text.sorts import sort_of_figures
from tablejob.text.traits import Character, Trait
from tablejob.text.wording import is_note, mark_traits, outline_traits, vocabulary_traits

_LONG_BYTES = 36  # in UTF-8, so that a Chinese character counts as the short word that it is
_SENTENCE_BYTES = 90
_LINE_BREAK, _SPACE, _POINT, _COLON = b"\n .:"
_UNCLEAN = Character.INVISIBLE | Character.RAISED


class Classifier:
    def __init__(self, cells: Cells) -> None:
        self.cells = cells
        self.scanner = Scanner()

    def traits(self, cell: int) -> int:
        """The cell's `key`, `shape` and `tallies` are then filled too."""
        if not self.cells.traits[cell]:
            self.cells.traits[cell] = self._read(cell) if self.cells.length[cell] else Trait.EMPTY
        return self.cells.traits[cell]

    def traits_of(self, text: str) -> int:
        """Of a text that is no cell yet."""
        return self.traits(self.cells.add_text(text))

    def _read(self, cell: int) -> int:
        cells, scanner = self.cells, self.scanner
        scanner.load(cells.text, cells.start[cell], cells.end[cell])
        traits = self._read_whole(cell) | add_shape(scanner, cells, cell)
        if scanner.any_bits & Character.UPPER and not scanner.any_bits & Character.LOWER:
            traits |= Trait.UPPER
        if not scanner.any_bits & Character.DIGIT:
            traits |= mark_traits(scanner) or Trait.WORDS
        elif cells.length[cell] > scanner.size:
            traits |= Trait.ALPHANUMERIC
        else:
            traits |= sort_of_figures(scanner)
        if traits & Trait.NUMBER and traits & Trait.LINES:  # two numbers, one above the other
            traits ^= Trait.NUMBER | Trait.QUANTITY
        if traits & (Trait.WORDS | Trait.ALPHANUMERIC):
            return traits | self._wording(cell, traits)
        if traits & Trait.QUANTITY:
            traits |= Trait.CLOCK if self._is_clock() else 0
        return traits

    def _read_whole(self, cell: int) -> int:
        """What takes all of the text to tell."""
        text, key, traits = self.cells.text, 0, Trait.ONE_WORD
        for at in range(self.cells.start[cell], self.cells.end[cell]):
            byte = text.data[at]
            if byte in (_SPACE, _LINE_BREAK):
                traits = traits & ~Trait.ONE_WORD | (Trait.LINES if byte == _LINE_BREAK else 0)
                byte = _SPACE
            elif byte == _POINT:
                traits |= Trait.POINTED
            elif (byte >= 0xC0 or byte < _SPACE) and bits_of(code_at(text, at)) & _UNCLEAN:
                traits |= Trait.UNCLEAN
            key = hashed(key, byte)
        self.cells.key[cell] = max(folded(key), 2)  # below that are the keys of no text
        return traits

    def _wording(self, cell: int, traits: int) -> int:
        cells, scanner = self.cells, self.scanner
        size = cells.end[cell] - cells.start[cell]
        last = plain_code(code_at(cells.text, start_before(cells.text, cells.end[cell])))
        wording = outline_traits(scanner, last) | (Trait.NOTE if is_note(scanner) else 0)
        if traits & Trait.UPPER:
            wording |= Trait.CAPITALS
        elif scanner.bits[0] & Character.LOWER:
            wording |= Trait.LOWER_CASE
        if size > _SENTENCE_BYTES:
            return wording | Trait.LONG | Trait.SENTENCE
        return wording | vocabulary_traits(scanner) | (Trait.LONG if size > _LONG_BYTES else 0)

    def _is_clock(self) -> bool:
        scanner = self.scanner
        scanner.move_to(0)
        return (
            scanner.take_digits(1, 2) >= 0
            and scanner.take(_COLON)
            and scanner.take_digits(2, 2) >= 0
        )


def text_classifier() -> Classifier:
    """For the texts around a table, which are no cells of it."""
    return Classifier(Cells(8))
