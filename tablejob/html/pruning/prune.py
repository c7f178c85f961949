# cython: wraparound=False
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
from tablejob.html.pruning.style_sheets import add_rules

_LETTERS = CONTEXT_CHARACTERS + 30
_NONE = -1
_MARK, _HEADING_MARK = b"<!--%s-->" % CUT, b"<!--%s-->" % CUT_HEADING


def pruned(page: bytes, only_grids: bool = False) -> bytes | None:
    """None if only a script or a comment of the page mentions a table.

    With `only_grids`, no context is kept for a table of one row or one column.
    """
    steps = Steps(page)
    last = steps.count - 1
    # A table may follow where the steps end; and with no text kept, a frameset could replace it.
    if not steps.is_whole and (not steps.tables.size or has_table(page[steps.start[last] :])):
        steps.tables.append(last)
    if not steps.tables.size:
        return None
    _keep_context(steps, _grids(steps) if only_grids else steps.tables)
    return _without(page, steps, _cuts(steps))


def _grids(steps: Steps) -> Ints:
    """The tables with several rows and columns, and the rest of a page that was not followed."""
    grids = Ints()
    for number in range(steps.tables.size):
        if number == steps.rows.size or steps.cells.at(number) > steps.rows.at(number) != 1:
            grids.append(steps.tables.at(number))
    return grids


def _keep_context(steps: Steps, tables: Ints) -> None:
    heading = kept_headings = 0
    for number in range(tables.size):
        table = tables.at(number)
        before = tables.at(number - 1) if number else steps.first_in_body
        after = tables.at(number + 1) if number + 1 < tables.size else steps.count - 1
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
    cuts, starts = Ints(64), Ints(64)  # the second: where a run could start, by depth,
    start = _NONE  # but for the innermost place, which is this
    for step in range(steps.count):
        state = steps.state[step]
        if (
            start != _NONE
            and steps.depth[start] == steps.depth[step]
            and steps.state[start] == state
        ):
            _add_cut(cuts, start, step)
        elif state >= 0:
            starts.append(start)
            start = step
        floor = -1 if steps.kept[step] else steps.floor[step]
        while start != _NONE and steps.depth[start] > floor:
            start = starts.pop()
    return cuts


def _add_cut(cuts: Ints, first: int, after: int) -> None:
    """In place of those inside it."""
    while cuts.size and cuts.data[cuts.size - 2] > first:
        cuts.cut(cuts.size - 2)
    if cuts.size and cuts.data[cuts.size - 2] == first:
        cuts.data[cuts.size - 1] = after
    else:
        cuts.append(first)
        cuts.append(after)


def _without(page: bytes, steps: Steps, cuts: Ints) -> bytes:
    """The scripts that stay lose their text, and the style sheets most of their rules."""
    parts: list[bytes] = []
    at = script = 0
    for number in range(cuts.size // 2 + 1):
        is_cut = 2 * number < cuts.size
        first = cuts.at(2 * number) if is_cut else steps.count - 1
        while script < steps.scripts.size and steps.scripts.at(script) < first:
            step = steps.scripts.at(script)
            if steps.start[step] >= at:
                parts.append(page[at : steps.text_start[step]])
                at = steps.start[step + 1]
                sheet = steps.sheets.rank(step)
                if sheet < steps.sheets.size and steps.sheets.at(sheet) == step:
                    add_rules(parts, page, steps.text_start[step], at)
            script += 1
        if is_cut:
            end = cuts.at(2 * number + 1)
            has_heading = steps.headings.rank(end) > steps.headings.rank(first)
            parts += [page[at : steps.start[first]], _HEADING_MARK if has_heading else _MARK]
            at = steps.start[end]
    return b"".join([*parts, page[at:]]) if parts else page
