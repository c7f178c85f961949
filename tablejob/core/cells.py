"""The cells of one page or sheet, as flat arrays. A cell is a number that indexes them."""

from tablejob.core.buffers import Buffer, Ints, new_ints, new_longs, widened, widened_longs

_LINE_BREAK, _SPACE = b"\n "


class Cells:
    """Cell 0 is the blank one, which stands in every slot that no other fills."""

    def __init__(self, room: int = 64) -> None:
        self.count = 1
        self.room: int = room + 1
        # White space is collapsed; where a browser breaks the line it is "\n".
        self.text = Buffer(16 * self.room)
        self.start = new_ints(self.room)
        self.end = new_ints(self.room)
        self.length = new_ints(self.room)  # in characters
        self.style = new_ints(self.room)
        # Cells with the same look have the same font, colours, classes and number format.
        self.look = new_ints(self.room)
        # The answer of text/classifier.py; `traits` is 0 until it has been asked.
        self.traits = new_longs(self.room)
        self.key = new_ints(self.room)  # equal for equal texts, and 0 for none
        self.shape = new_ints(self.room)
        self.tallies = new_ints(self.room)
        # That of text/cell_values.py; `notation` is 0 until it has been asked.
        self.notation, self.unit_key = new_ints(self.room), new_ints(self.room)
        # Three numbers for each marked stretch of a text: its `Stretch`, its start and its end.
        # Those of a cell are the ones that were added after the cell before it.
        self.stretches = Ints()
        self.stretches_end = new_ints(self.room)
        # What a workbook stores, in plain form, and then its unit, follow the text in `text`.
        self.stored_end, self.unit_end = new_ints(self.room), new_ints(self.room)
        self.labels: dict[int, str] = {}  # what the icons say that stand for a cell's text
        # The attributes `id` and `headers`, which few cells have.
        self.ids: dict[int, str] = {}
        self.headers: dict[int, str] = {}

    def add(self, start: int, length: int, style: int, look: int) -> int:
        """A new cell, whose text has been written from `start` on."""
        if self.count == self.room:
            self._widen(2 * self.room)
        cell = self.count
        self.start[cell], self.end[cell], self.length[cell] = start, self.text.size, length
        self.style[cell], self.look[cell] = style, look
        self.stretches_end[cell] = self.stretches.size
        self.stored_end[cell] = self.unit_end[cell] = self.text.size
        self.count += 1
        return cell

    def add_text(self, text: str, style: int = 0, look: int = 0) -> int:
        start = self.text.size
        self.text.write(text.encode("utf-8", "replace"))
        return self.add(start, len(text), style, look)

    def add_changed(self, cell: int, text: str) -> int:
        """A cell like another, with another text."""
        changed = self.add_text(text, self.style[cell], self.look[cell])
        if self.has_stored(cell):
            value = self.text.decoded(self.end[cell], self.stored_end[cell])
            self.store(value, self.text.decoded(self.stored_end[cell], self.unit_end[cell]))
        return changed

    def store(self, value: str, unit: str) -> None:
        """Give the newest cell the value that its workbook stores."""
        self.text.write(value.encode())
        self.stored_end[self.count - 1] = self.text.size
        self.text.write(unit.encode("utf-8", "replace"))
        self.unit_end[self.count - 1] = self.text.size

    def has_stored(self, cell: int) -> bool:
        return self.stored_end[cell] > self.end[cell]

    def stretches_start(self, cell: int) -> int:
        return self.stretches_end[cell - 1] if cell else 0

    def same_text(self, first: int, second: int) -> bool:
        size = self.end[first] - self.start[first]
        if size != self.end[second] - self.start[second]:
            return False
        return self.text.repeats(self.start[first], self.start[second], size)

    def text_of(self, cell: int) -> str:
        """On one line, as the column `cells` has it."""
        return self.lines_of(cell).replace("\n", " ")

    def lines_of(self, cell: int) -> str:
        return self.text.decoded(self.start[cell], self.end[cell])

    def write_text(self, cell: int, out: Buffer) -> None:
        """What `text_of` gives, with no string made."""
        first = out.size
        out.copy(self.text, self.start[cell], self.end[cell])
        for at in range(first, out.size):
            if out.data[at] == _LINE_BREAK:
                out.data[at] = _SPACE

    def sorts_before(self, first: int, second: int) -> bool:
        left, right = self.start[first], self.start[second]
        while left < self.end[first] and right < self.end[second]:
            step = max(self.text.at(right), _SPACE) - max(self.text.at(left), _SPACE)
            if step:
                return step > 0
            left, right = left + 1, right + 1
        return right < self.end[second]

    def _widen(self, room: int) -> None:
        self.room = room
        self.start, self.end = widened(self.start, room), widened(self.end, room)
        self.length = widened(self.length, room)
        self.style, self.look = widened(self.style, room), widened(self.look, room)
        self.traits, self.key = widened_longs(self.traits, room), widened(self.key, room)
        self.shape, self.tallies = widened(self.shape, room), widened(self.tallies, room)
        self.notation, self.unit_key = widened(self.notation, room), widened(self.unit_key, room)
        self.stretches_end = widened(self.stretches_end, room)
        self.stored_end = widened(self.stored_end, room)
        self.unit_end = widened(self.unit_end, room)
