"""Mark the stretches of a cell's text that its markup sets apart, while the text is written."""

from tablejob.core.buffers import Buffer, Ints
from tablejob.core.cells import Cells
from tablejob.core.style import Stretch
from tablejob.html.spacing import LineWriter
from tablejob.text.characters import bits_of, code_at, start_before
from tablejob.text.superscripts import ends_in_number, raised
from tablejob.text.traits import Character

_LONGEST_LABEL = 60  # in bytes
_LONGEST_MARK = 24
_LOOK_BACK = 8
_SPACE, _OPEN_SQUARE = b" ["
_NUMBER_STARTS = "+-−.,"


class StretchWriter:
    def __init__(self, cells: Cells, writer: LineWriter) -> None:
        self._stretches: Ints = cells.stretches
        self._text: Buffer = cells.text
        self._writer = writer
        self._starts = Ints()  # of the elements that are open
        self._first = 0  # the cell's first place in `_stretches`
        self._is_at_edge = False

    def begin(self) -> None:
        self._starts.cut(0)
        self._first, self._is_at_edge = self._stretches.size, False

    def forget(self) -> None:
        self._stretches.cut(self._first)

    def open(self, kind: int) -> None:
        self._starts.append(self._text.size)
        self._is_at_edge |= _stands_apart(kind)

    def close(self, kind: int, holds_link: bool) -> None:
        start, end = self._starts.pop(), self._text.size
        start += start < end and self._text.at(start) <= _SPACE
        if start == end:
            return
        self._is_at_edge |= _stands_apart(kind)
        if kind == Stretch.LEADING and (
            end - start > _LONGEST_LABEL or self._stretches.size > self._first
        ):
            return
        if kind == Stretch.ANCHOR and not (
            self._text.at(start) == _OPEN_SQUARE and end - start <= _LONGEST_MARK
        ):
            return
        is_note = kind == Stretch.ANCHOR or (kind == Stretch.RAISED and holds_link)
        self._add(Stretch.FOOTNOTE if is_note else kind, start)
        if kind in (Stretch.RAISED, Stretch.FOOTNOTE) and self._runs_into_number(start):
            self._raise_last()

    def before_text(self, raw: Buffer) -> None:
        """Keep the digits on the two sides of a stretch's edge from making one number."""
        if self._is_at_edge or self._ends_raised():
            self._part_digits(raw)
        self._is_at_edge = False

    def _ends_raised(self) -> bool:
        stretches = self._stretches
        if stretches.size == self._first or stretches.last() != self._text.size:
            return False
        return stretches.at(stretches.size - 3) in (Stretch.RAISED, Stretch.FOOTNOTE)

    def _part_digits(self, raw: Buffer) -> None:
        size = self._text.size
        if size == self._writer.start or not raw.size or self._writer.has_gap():
            return
        if _is_digit_at(raw, 0) and _is_digit_at(self._text, start_before(self._text, size)):
            if self._is_at_edge:
                self._writer.leave_space()
            else:
                self._raise_last()

    def _add(self, kind: int, start: int) -> None:
        self._stretches.append(kind)
        self._stretches.append(start)
        self._stretches.append(self._text.size)

    def _runs_into_number(self, start: int) -> bool:
        before = self._text.decoded(max(self._writer.start, start - _LOOK_BACK), start)
        first = chr(code_at(self._text, start))
        return (first.isdigit() or first in _NUMBER_STARTS) and ends_in_number(before)

    def _raise_last(self) -> None:
        """The stretch with which the text ends. Those inside it go, since their offsets move."""
        stretches = self._stretches
        kind, start = stretches.at(stretches.size - 3), stretches.at(stretches.size - 2)
        while stretches.size > self._first and stretches.at(stretches.size - 2) >= start:
            stretches.cut(stretches.size - 3)
        written = raised(self._text.decoded(start, self._text.size)).encode()
        self._text.cut(start)
        self._text.write(written)
        self._add(kind, start)
        for place in range(self._starts.size):  # elements that have just opened behind it
            if self._starts.at(place) > start + 1:
                self._starts.data[place] = self._text.size


def _stands_apart(kind: int) -> bool:
    return kind in (Stretch.STRUCK, Stretch.FURNITURE, Stretch.BUTTON, Stretch.SPOKEN)


def _is_digit_at(text: Buffer, at: int) -> bool:
    return bits_of(code_at(text, at)) & Character.DIGIT != 0
