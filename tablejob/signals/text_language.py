"""The language of a table's own words, by CLD2, which Common Crawl uses too."""

import pycld2

from tablejob.core.buffers import Buffer
from tablejob.core.grid import Grid
from tablejob.structure.titles import Context
from tablejob.text.classifier import Classifier
from tablejob.text.language import language_code
from tablejob.text.traits import Trait

_TABLE_BYTES, _ALL_BYTES = 200, 280
_MOST_SLOTS = 400
_SPACE = 32


def text_language(grid: Grid, context: Context) -> str | None:
    """None where there is too little text. Names and figures say less than the lines around."""
    sample = _words_of(grid)
    for text in [
        context.caption,
        context.heading,
        *context.before[::-1],
        *context.notes,
        *context.after,
    ]:
        if text and sample.size < _ALL_BYTES and text.isprintable():
            sample.write(text[: _TABLE_BYTES // 2].encode())
            sample.append(_SPACE)
    try:
        is_reliable, _, found = pycld2.detect(sample.part(0, sample.size), isPlainText=True)
    except pycld2.error:  # it refuses control characters and noncharacters
        return None
    return language_code(found[0][1]) if is_reliable else None


def _words_of(grid: Grid) -> Buffer:
    """The first of its texts that are words, leaving out those that repeat the one above."""
    cells, classifier, sample = grid.cells, Classifier(grid.cells), Buffer(2 * _ALL_BYTES)
    for slot in range(min(grid.n_rows * grid.n_cols, _MOST_SLOTS)):
        cell = grid.slots[slot]
        traits = classifier.traits(cell)
        if not traits & (Trait.WORDS | Trait.LONG) or traits & Trait.UNCLEAN:
            continue
        above = grid.slots[slot - grid.n_cols] if slot >= grid.n_cols else 0
        if cells.key[cell] != cells.key[above] and not (slot and cell == grid.slots[slot - 1]):
            end = min(cells.end[cell], cells.start[cell] + _TABLE_BYTES)
            while end < cells.end[cell] and cells.text.at(end) & 0xC0 == 0x80:
                end += 1
            sample.copy(cells.text, cells.start[cell], end)
            sample.append(_SPACE)
        if sample.size >= _TABLE_BYTES:
            break
    return sample
