"""How each cell's value is written. It is read once, and the answer kept in `Cells`."""

from tablejob.core.buffers import Buffer, folded
from tablejob.core.cells import Cells
from tablejob.core.style import Style
from tablejob.text.classifier import Classifier
from tablejob.text.dates import DateReader
from tablejob.text.notation import BOOLEAN, DATE, NUMBER, Notation
from tablejob.text.numbers import NumberReader
from tablejob.text.scanner import Scanner
from tablejob.text.traits import Character, Trait
from tablejob.text.unit_names import take_sign_of_unit
from tablejob.text.wording import mark_traits

_LONGEST_VALUE = 48
_LONGEST_SIGNS = 5
_LONGEST_WHOLE = 18  # digits that a long holds
_MOST_MARKS = 4
_STAR, _OPEN, _CLOSE, _OPEN_SQUARE, _CLOSE_SQUARE, _POINT, _COMMA, _T = b"*()[].,t"
_DAGGER, _DOUBLE_DAGGER = ord("†"), ord("‡")


class CellValues:
    def __init__(self, classifier: Classifier) -> None:
        self.classifier = classifier
        self.cells: Cells = classifier.cells
        self._scanner: Scanner = classifier.scanner
        self._numbers = NumberReader(self._scanner)
        self._dates = DateReader(self._scanner)

    def notation(self, cell: int) -> int:
        """The cell's `unit_key` is then filled too."""
        if not self.cells.notation[cell]:
            self.cells.notation[cell] = self._read(cell) | Notation.KNOWN
        return self.cells.notation[cell]

    def write(self, cell: int, is_second_way: bool, out: Buffer) -> None:
        """Its value in plain form. The second way is a decimal comma, or the month first."""
        cells, notation = self.cells, self.notation(cell)
        if notation & Notation.STORED:
            out.copy(cells.text, cells.end[cell], cells.stored_end[cell])
        elif notation & BOOLEAN:
            out.write(b"true" if notation & Notation.TRUE else b"false")
        elif notation & NUMBER:
            self._load(cell)
            self._numbers.read()
            self._numbers.write(_COMMA if is_second_way else _POINT, out)
        else:
            self._load(cell)
            self._dates.read()
            has_order = notation & DATE != DATE or notation & Notation.TWO_WAYS != 0
            self._dates.write(is_second_way and has_order, out)

    def unit(self, cell: int) -> str:
        """As written, of a number that has one."""
        cells, numbers, offsets = self.cells, self._numbers, self._scanner.offsets
        if self.notation(cell) & Notation.STORED:
            return cells.text.decoded(cells.stored_end[cell], cells.unit_end[cell])
        self._load(cell)
        numbers.read()
        return cells.text.decoded(offsets[numbers.unit_start], offsets[numbers.unit_end])

    def _read(self, cell: int) -> int:
        cells, scanner, traits = self.cells, self._scanner, self.classifier.traits(cell)
        if cells.has_stored(cell):
            return Notation.STORED | self._read_stored(cell)
        if traits & Trait.EMPTY:
            return Notation.BLANK | Notation.MISSING
        if cells.length[cell] > _LONGEST_VALUE or cells.style[cell] & Style.STORED_DATE:
            return 0
        if traits & Trait.WORDS and not (traits & Trait.FILLER or self._may_have_signs(cell)):
            return Notation.WORDY
        noted = self._load(cell)
        if not scanner.any_bits & Character.DIGIT:
            return noted | self._read_mark(mark_traits(scanner) if noted else traits)
        # Two numbers, one above the other, are not one with a space between its groups.
        notation = 0 if traits & (Trait.LINES | Trait.DATE) else self._numbers.read()
        if self._numbers.unit_end and notation:
            self._keep_unit(cell)
        return noted | (notation or self._dates.read())

    def _read_stored(self, cell: int) -> int:
        cells, scanner = self.cells, self._scanner
        text, start, end = cells.text, cells.end[cell], cells.stored_end[cell]
        if not cells.style[cell] & Style.STORED_NUMBER:
            if cells.style[cell] & Style.STORED_DATE:
                return DATE
            return Notation.TRUE if text.at(start) == _T else Notation.FALSE
        notation = NUMBER | (Notation.ZERO if text.equals(start, end, b"0") else 0)
        is_whole = text.find(start, end, b".") < 0 and text.find(start, end, b"e") < 0
        notation |= 0 if is_whole and end - start <= _LONGEST_WHOLE else Notation.FRACTION
        if cells.unit_end[cell] == end:
            return notation
        cells.unit_key[cell] = folded(text.hash(end, cells.unit_end[cell]))
        scanner.load(text, end, cells.unit_end[cell])
        unit = take_sign_of_unit(scanner)
        return notation | (unit if unit and scanner.is_done() else Notation.UNIT)

    def _read_mark(self, traits: int) -> int:
        if traits & (Trait.YES | Trait.NO):
            return Notation.WORDY | (Notation.TRUE if traits & Trait.YES else Notation.FALSE)
        if traits & Trait.MISSING:
            return Notation.BLANK | Notation.MISSING
        return self._read_signs() | (Notation.BLANK if traits & Trait.FILLER else Notation.WORDY)

    def _read_signs(self) -> int:
        scanner, signs = self._scanner, Notation.OPENS | Notation.CLOSES
        scanner.move_to(0)
        while not scanner.is_done() and scanner.size <= _LONGEST_SIGNS:
            unit = take_sign_of_unit(scanner)
            if unit == Notation.PERCENT or (not unit and scanner.take(_CLOSE)):
                signs &= Notation.CLOSES
            elif not unit and scanner.take(_OPEN):
                signs &= Notation.OPENS
            elif not (scanner.any_bits & Character.CURRENCY if unit else scanner.take_space()):
                return 0
        return signs if scanner.is_done() else 0

    def _keep_unit(self, cell: int) -> None:
        offsets, numbers = self._scanner.offsets, self._numbers
        start, end = offsets[numbers.unit_start], offsets[numbers.unit_end]
        self.cells.unit_key[cell] = folded(self.cells.text.hash(start, end))

    def _may_have_signs(self, cell: int) -> bool:
        """Whether words end in a currency or a footnote's mark, as "US$" and "Yes*" do."""
        last = self.cells.text.at(self.cells.end[cell] - 1)
        return last in (_STAR, _CLOSE_SQUARE, ord("$")) or (
            last > 127 and self.cells.length[cell] < 6
        )

    def _load(self, cell: int) -> int:
        """Without the marks of footnotes. Gives NOTED if there were any."""
        scanner = self._scanner
        scanner.load(self.cells.text, self.cells.start[cell], self.cells.end[cell])
        size = scanner.size
        for _ in range(_MOST_MARKS):
            end, last = scanner.size - 1, scanner.codes[scanner.size - 1]
            if last == _CLOSE_SQUARE:
                end = scanner.find(_OPEN_SQUARE, max(end - 4, 0), end - 1)
            if end < 1 or last not in (_STAR, _DAGGER, _DOUBLE_DAGGER, _CLOSE_SQUARE):
                break
            scanner.cut(end - (end > 1 and scanner.codes[end - 1] == ord(" ")))
        return Notation.NOTED if scanner.size < size else 0
