"""The ways in which an office might have laid a table out, chosen at random."""

from itertools import dropwhile
from random import Random
from typing import TypeAlias

from tablejob.core.style import Style
from tablejob.sheets.cell import Cell
from tablejob.sheets.mark_bits import Mark
from tablejob.sheets.marks import text_marks
from tablejob.text.classifier import text_classifier
from tablejob.training.sheets.pieces import Piece, Slot

Rows: TypeAlias = list[tuple[str, list[Slot]]]


def narrowed(piece: Piece, random: Random) -> Piece:
    """Some of the columns, at times with empty ones between them."""
    width = min(piece.width, random.choice((2, 3, 3, 4, 4, 5, 6, 7, 8, 10, 14, 20)))
    skip = random.randint(0, piece.width - width) if random.random() < 0.3 else 0
    columns: list[int | None] = [0, *range(1 + skip, width + skip)]
    if width > 2 and random.random() < 0.2:
        step = random.choice((1, 1, 2, 3, width, width))
        for at in reversed(range(random.randint(1, width - 1) if step > 3 else 1, width, step)):
            columns[at:at] = [None] * random.choice((1, 1, 1, 1, 1, 2) if step > 3 else (1,))
    if _marks(piece.rows[-1][1][0]) & Mark.TEXT and random.random() < 0.12:
        columns[1:1] = [None] * random.choice((1, 1, 2, 3))  # room for long labels to run into
    rows = [(role, [Slot() if n is None else row[n] for n in columns]) for role, row in piece.rows]
    return piece._replace(rows=rows)


def shortened(piece: Piece, random: Random) -> Piece:
    head, body = piece.rows[: piece.head], piece.rows[piece.head :]
    height = min(len(body), random.choice((1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 24, 40)))
    start = random.choice((0, len(body) - height, random.randint(0, len(body) - height)))
    body = body[start : start + height]
    while body and body[-1][0] != "D":
        body.pop()
    return piece._replace(rows=head + body) if body else piece


def loosened(piece: Piece, random: Random) -> Piece:
    """With the empty rows, groups, sums and missing values of a table that was kept by hand."""
    head, body = piece.rows[: piece.head], piece.rows[piece.head :]
    if not body:
        return piece
    chances = ((_thinned, 0.15), (_outlined, 0.1), (_grouped, 0.25), (_summed, 0.25))
    for change, chance in chances:
        body = change(body, random) if random.random() < chance else body
    if random.random() < 0.15:
        head = [(role, [Slot(), *row[1:]]) for role, row in head]
    if random.random() < 0.6:  # a header row that has lost all its cells but one looks like a title
        head = [*dropwhile(_is_lone, head[:-1]), *head[-1:]]
    if head and random.random() < 0.12:
        head = _wrapped(head)
    if head and random.random() < 0.04:
        head += _rule(head[-1][1])
    gap = random.choice((1, 1, 1, 2)) if random.random() < 0.18 else 0
    rows = head + _empty(body) * gap + body
    return piece._replace(rows=_stepped(rows) if random.random() < 0.15 else rows)


def _thinned(body: Rows, random: Random) -> Rows:
    share = random.random() * 0.7
    return [
        (role, [row[0], *(Slot() if random.random() < share else slot for slot in row[1:])])
        for role, row in body
    ]


def _outlined(body: Rows, random: Random) -> Rows:
    """The leading columns are filled only where they change."""
    deepest = random.randint(1, len(body[0][1]) - 1)
    depths = [0, *(random.choice((0, deepest, deepest, random.randint(0, deepest))) for _ in body)]
    return [
        (role, [Slot()] * depth + row[depth:] if role == "D" else row)
        for (role, row), depth in zip(body, depths, strict=False)
    ]


def _grouped(body: Rows, random: Random) -> Rows:
    if len(body) < 5:
        return body
    named, summed = random.random() < 0.55, random.random() < 0.4
    gap, step = random.choice((0, 1, 1, 1, 2)), random.randint(2, len(body) // 2)
    first = int(random.random() < 0.3)  # a grand total may come before the first group
    rows = body[:first]
    for at in range(first, len(body), step):
        group = body[at : at + step]
        rows += _empty(body) * gap * bool(rows)
        rows += [("N", [_bold(body[at - 1][1][0]), *_empty(body)[0][1][1:]])] * named
        rows += group + _sums(group[-1][1], random) * summed
    return rows


def _summed(body: Rows, random: Random) -> Rows:
    sums = _sums(body[-1][1], random)
    if sums and random.random() < 0.1:
        return body + _rule([Slot(), *sums[0][1][1:]]) + sums
    return body + _empty(body) * random.choice((0, 0, 1, 1, 2)) + sums


def _sums(row: list[Slot], random: Random) -> Rows:
    sums = [_bold(slot) if _marks(slot) & Mark.NUMBER else Slot() for slot in row[1:]]
    if random.random() < 0.3:
        sums[:-1] = [Slot()] * (len(sums) - 1)
    name = _bold(Slot(Cell("Total"))) if random.random() < 0.6 else Slot()
    return [("D", [name, *sums])] if any(slot.cell.text for slot in sums) else []


def _wrapped(head: Rows) -> Rows:
    """Long names of columns typed over two rows."""
    role, last = head[-1]
    if len(head) > 1 or role != "H":
        return head
    parts = [(slot.cell, *slot.cell.text.rpartition(" ")) for slot in last]
    upper = [Slot(cell._replace(text=start)) for cell, start, _, _ in parts]
    lower = [Slot(cell._replace(text=end)) for cell, _, _, end in parts]
    return head if _is_lone((role, upper)) else [(role, upper), (role, lower)]


def _stepped(rows: Rows) -> Rows:
    """The names of groups stand in a column of their own, to the left of the other labels."""
    return [(role, [*row, Slot()] if role == "N" else [Slot(), *row]) for role, row in rows]


def _rule(row: list[Slot]) -> Rows:
    return [("N", [Slot(Cell("-" * 8)) if slot.cell.text else Slot() for slot in row])]


def _empty(like: Rows) -> Rows:
    return [("N", [Slot()] * len(like[0][1]))]


def _is_lone(row: tuple[str, list[Slot]]) -> bool:
    return len({slot.cell.text for slot in row[1]} - {""}) < 2


def _bold(slot: Slot) -> Slot:
    return Slot(slot.cell._replace(style=slot.cell.style | Style.BOLD))


def _marks(slot: Slot) -> int:
    return text_marks(text_classifier(), slot.cell.text, slot.cell.style)
