"""Simple tree matching (Yang, 1991) between the element trees of two rows."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from tablejob.core.markup import SourceRow


class _Subtree(NamedTuple):
    tag: str
    children: tuple[int, ...]  # the numbers of other subtrees
    size: int


def matching_size(first: SourceRow, second: SourceRow) -> int:
    """0 when the roots' tags differ, else 1 plus the best order-keeping pairing of the children."""
    numbers: dict[_Subtree, int] = {}
    roots = _number(first, numbers), _number(second, numbers)
    subtrees = list(numbers)
    sizes = {(number, number): subtree.size for subtree, number in numbers.items()}
    # A stack of its own, since cells nest deeper than Python's.
    stack = [roots]
    while stack:
        pair = stack[-1]
        left, right = subtrees[pair[0]], subtrees[pair[1]]
        if pair in sizes or left.tag != right.tag:
            sizes.setdefault(stack.pop(), 0)
        elif unknown := [p for p in product({*left.children}, {*right.children}) if p not in sizes]:
            stack += unknown
        else:
            sizes[stack.pop()] = 1 + _best_pairing(left.children, right.children, sizes)
    return sizes[roots]


def _number(row: SourceRow, numbers: dict[_Subtree, int]) -> int:
    """Number a row's subtrees, equal ones alike so that they are matched once; give the root's."""
    waiting: list[tuple[int, int, int]] = []  # depth, number and size
    for tag, depth in zip(reversed(row.tags), reversed(row.depths), strict=True):
        children, size = [], 1
        while waiting and waiting[-1][0] > depth:
            _, child, child_size = waiting.pop()
            children.append(child)
            size += child_size
        number = numbers.setdefault(_Subtree(tag, tuple(children), size), len(numbers))
        waiting.append((depth, number, size))
    return waiting[0][1]


def _best_pairing(
    left: Sequence[int], right: Sequence[int], sizes: dict[tuple[int, int], int]
) -> int:
    shorter = min(len(left), len(right))
    alike = next((i for i in range(shorter) if left[i] != right[i]), shorter)
    rest = right[alike:]
    best = [0] * (len(rest) + 1)
    for child in left[alike:]:
        above, best = best, [0]
        for position, other in enumerate(rest):
            best.append(max(best[-1], above[position + 1], above[position] + sizes[child, other]))
    return best[-1] + sum(sizes[child, child] for child in left[:alike])
