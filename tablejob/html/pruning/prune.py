"""Cut out each run of elements that closes cleanly and lies far from every table.

The parser is in the same state before and after such a run, so it builds the rest as it would
have. How far is far enough is only a guess; a comment marks each cut, and a walk that meets one
asks for the whole page.
"""

from tablejob.archives.sniff import has_table
from tablejob.core.buffers import Ints
from tablejob.html.context import CONTEXT_CHARACTERS
from tablejob.html.cut_marks import CUT, CUT_HEADING
from tablejob.html.pruning.steps import Steps

_LETTERS = CONTEXT_CHARACTERS + 30
_MARK, _HEADING_MARK = b"<!--%s-->" % CUT, b"<!--%s-->" % CUT_HEADING


def pruned(page: bytes) -> bytes | None:
    """None if only a script or a comment of the page mentions a table."""
    steps = Steps(page)
    last = steps.count - 1
    # A table may follow where the steps end; and with no text kept, a frameset could replace it.
    if not steps.is_whole and (not steps.tables.size or has_table(page[steps.start[last] :])):
        steps.tables.append(last)
    if not steps.tables.size:
        return None
    _keep_context(steps)
    return _without(page, steps, _cuts(steps))


def _keep_context(steps: Steps) -> None:
    heading = kept_headings = 0
    for number in range(steps.tables.size):
        table = steps.tables.at(number)
        before = steps.tables.at(number - 1) if number else steps.first_in_body
        after = steps.tables.at(number + 1) if number + 1 < steps.tables.size else steps.count - 1
        _keep_before(steps, table, before)
        _keep_after(steps, table, after)
        heading = steps.headings.rank(table)
        for nearest in range(heading - 1, kept_headings - 1, -1):
            if _keep_element(steps, steps.headings.at(nearest), table):
                break
        kept_headings = heading


def _keep_before(steps: Steps, table: int, limit: int) -> None:
    """The walk may go on through an earlier table, but what is kept for that one then serves."""
    letters, floor = 0, steps.depth[table]
    for step in range(table - 1, limit - 1, -1):
        steps.keep(step)
        letters += _visible_letters(steps, step, floor)
        floor = min(floor, steps.floor[step])
        if letters >= _LETTERS:
            break


def _keep_after(steps: Steps, table: int, limit: int) -> None:
    letters, floor = 0, steps.depth[table]
    for step in range(table, limit):
        steps.keep(step)
        floor = min(floor, steps.floor[step])
        letters += _visible_letters(steps, step, floor)
        if letters >= _LETTERS:
            break


def _keep_element(steps: Steps, first: int, limit: int) -> bool:
    """Gives whether it shows any text."""
    letters, depth = 0, steps.floor[first]
    for step in range(first, limit):
        steps.keep(step)
        if step > first and steps.floor[step] <= depth:
            break
        letters += _visible_letters(steps, step, depth)
    return letters > 0


def _visible_letters(steps: Steps, step: int, floor: int) -> int:
    """Elements up to `floor` stand around the table too, and so hide nothing from it."""
    if steps.veil[step] > floor:
        return 0
    return steps.tokens.letters(steps.text_start[step], steps.start[step + 1])


def _cuts(steps: Steps) -> Ints:
    """The first step of each run to cut out and the step after it, in turn."""
    cuts, starts = Ints(64), Ints(64)  # the second: where a run could start, by depth
    for step in range(steps.count):
        if starts.size and _are_alike(steps, starts.last(), step):
            while cuts.size and cuts.at(cuts.size - 2) >= starts.last():
                cuts.cut(cuts.size - 2)
            cuts.append(starts.last())
            cuts.append(step)
        elif steps.state[step] >= 0:
            starts.append(step)
        floor = -1 if steps.kept[step] else steps.floor[step]
        while starts.size and steps.depth[starts.last()] > floor:
            starts.pop()
    return cuts


def _are_alike(steps: Steps, first: int, second: int) -> bool:
    return bool(
        steps.depth[first] == steps.depth[second] and steps.state[first] == steps.state[second]
    )


def _without(page: bytes, steps: Steps, cuts: Ints) -> bytes:
    """The scripts that stay lose their text, which nothing reads unless it is JSON-LD."""
    parts, at, script = [], 0, 0
    for number in range(cuts.size // 2 + 1):
        is_cut = 2 * number < cuts.size
        first = cuts.at(2 * number) if is_cut else steps.count - 1
        while script < steps.scripts.size and steps.scripts.at(script) < first:
            step = steps.scripts.at(script)
            if steps.start[step] >= at:
                parts.append(page[at : steps.text_start[step]])
                at = steps.start[step + 1]
            script += 1
        if is_cut:
            end = cuts.at(2 * number + 1)
            has_heading = steps.headings.rank(end) > steps.headings.rank(first)
            parts += [page[at : steps.start[first]], _HEADING_MARK if has_heading else _MARK]
            at = steps.start[end]
    return b"".join([*parts, page[at:]]) if parts else page
