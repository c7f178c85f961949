"""Simple tree matching (Yang, 1991) between the element trees of two rows."""

from tablejob.core.buffers import Ints, hashed
from tablejob.html.markup import Markup

_UNKNOWN = -1


def matching_size(markup: Markup, first: int, second: int) -> int:
    """0 when the roots' tags differ, else 1 plus the best order-keeping pairing of the children."""
    if _are_equal(markup, first, second):
        return markup.row_size(first)
    trees = _Subtrees(markup.row_size(first) + markup.row_size(second))
    roots = trees.add(markup, first), trees.add(markup, second)
    return trees.matching(roots[0], roots[1])


class _Subtrees:
    """Equal subtrees have one number, so that they are matched once."""

    def __init__(self, room: int) -> None:
        self._numbers: dict[int, int] = {}  # by a hash of the tag and the children
        self._tags, self._sizes = Ints(room), Ints(room)
        self._children, self._children_end = Ints(room), Ints(room)
        self._matched: dict[int, int] = {}
        # Pairs whose matching is still wanted: a stack, since cells nest deeper than Python's.
        self._wanted = Ints()
        self._best = Ints(room)

    def add(self, markup: Markup, row: int) -> int:
        """Number a row's subtrees from the last element back, and give the root's number."""
        waiting, depths = Ints(), Ints()
        for at in range(markup.row_end_tag[row] - 1, markup.row_first_tag[row] - 1, -1):
            depth, start, size = markup.depths.at(at), self._children.size, 1
            identity = hashed(0, markup.tags.at(at))
            while depths.size and depths.last() > depth:
                depths.pop()
                self._children.append(waiting.last())
                identity = hashed(identity, waiting.last())
                size += self._sizes.at(waiting.pop())
            number = self._numbers.setdefault(identity, self._tags.size)
            if number == self._tags.size:
                self._tags.append(markup.tags.at(at))
                self._sizes.append(size)
                self._children_end.append(self._children.size)
            else:
                self._children.cut(start)
            waiting.append(number)
            depths.append(depth)
        return waiting.last()

    def matching(self, first: int, second: int) -> int:
        wanted = self._wanted
        self._known(first, second)
        while wanted.size:
            left, right, before = wanted.at(wanted.size - 2), wanted.last(), wanted.size
            size = self._matched[self._pair(left, right)]
            if size == _UNKNOWN:
                size = 1 + self._best_pairing(left, right)
            if wanted.size == before:  # else it needed pairs that must be worked out first
                self._matched[self._pair(left, right)] = size
                wanted.cut(before - 2)
        return self._known(first, second)

    def _best_pairing(self, left: int, right: int) -> int:
        children, best = self._children, self._best
        upper, lower = self._children_start(left), self._children_start(right)
        upper_end, lower_end = self._children_end.at(left), self._children_end.at(right)
        alike = 0
        while upper < upper_end and lower < lower_end and children.at(upper) == children.at(lower):
            alike += self._sizes.at(children.at(upper))
            upper, lower = upper + 1, lower + 1
        best.cut(0)
        for _ in range(lower_end - lower + 1):
            best.append(0)
        for child in range(upper, upper_end):
            diagonal = 0
            for place in range(1, best.size):
                paired = diagonal + self._known(children.at(child), children.at(lower + place - 1))
                diagonal = best.at(place)
                best.data[place] = max(paired, diagonal, best.at(place - 1))
        return alike + best.last()

    def _known(self, left: int, right: int) -> int:
        """The size of their matching; or, if that is not known yet, a note that it is wanted."""
        if left == right:
            return self._sizes.at(left)
        if self._tags.at(left) != self._tags.at(right):
            return 0
        size = self._matched.setdefault(self._pair(left, right), _UNKNOWN)
        if size == _UNKNOWN:
            self._wanted.append(left)
            self._wanted.append(right)
        return size

    def _pair(self, left: int, right: int) -> int:
        return left * self._tags.size + right

    def _children_start(self, number: int) -> int:
        return self._children_end.at(number - 1) if number else 0


def _are_equal(markup: Markup, first: int, second: int) -> bool:
    size = markup.row_size(first)
    if size != markup.row_size(second):
        return False
    upper, lower = markup.row_first_tag[first], markup.row_first_tag[second]
    for at in range(size):
        if markup.depths.at(upper + at) != markup.depths.at(lower + at):
            return False
    return markup.tags.repeats(upper, lower, size)
