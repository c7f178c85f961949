"""What a walk away from a table has passed: pieces of text, and the elements that they lie in."""

from tablejob.core.buffers import Buffer, Ints, new_longs, widened_longs

_OPEN = 1 << 30


class Trail:
    """Pieces and elements count from 1, in the order of the walk.

    Element 0 stands for all those around the table. An empty piece is a line break.
    """

    def __init__(self) -> None:
        self.start = 0  # the node from which the walk set out
        self.letters = 0
        self.raw = Buffer(1024)
        self.ends = Ints(64)  # of the pieces in `raw`
        self.piece_letters = Ints(64)
        self.owners = Ints(64)  # the element that each piece lies in
        self.rises = Ints(64)  # how many of the table's ancestors were left before it
        self.nodes = new_longs(64)  # of the elements
        self.parents = Ints(64)
        self._sizes = Ints(64)  # in letters
        self._element = self._rise = 0

    def begin(self, start: int) -> None:
        self.start = start
        self.letters = self._element = self._rise = 0
        self.raw.cut(0)
        self.ends.cut(0)
        self.piece_letters.cut(0)
        self.owners.cut(0)
        self.rises.cut(0)
        self.parents.cut(0)
        self._sizes.cut(0)
        self.end_piece(0)
        self.enter(0)
        self._element = 0

    def end_piece(self, letters: int) -> None:
        """Of what has been written to `raw` since the last one."""
        self.letters += letters
        self.ends.append(self.raw.size)
        self.piece_letters.append(letters)
        self.owners.append(self._element)
        self.rises.append(self._rise)

    def enter(self, node: int) -> None:
        element = self.parents.size
        if element == len(self.nodes):
            self.nodes = widened_longs(self.nodes, 4 * element)
        self.nodes[element] = node
        self.parents.append(self._element)
        self._sizes.append(_OPEN - self.letters)
        self._element = element

    def leave(self) -> None:
        if self._element:
            self._sizes.data[self._element] += self.letters - _OPEN
            self._element = self.parents.at(self._element)
        else:
            self._rise += 1

    def size(self, element: int) -> int:
        """In letters; vast for one in which the walk ended."""
        return self._sizes.at(element)

    def is_open(self, element: int) -> bool:
        return self._sizes.at(element) > _OPEN // 2

    def is_break(self, piece: int) -> bool:
        return self.ends.at(piece - 1) == self.ends.at(piece)
