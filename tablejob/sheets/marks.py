"""The classifier's answer for a cell, in the terms of the sheets' detectors."""

from tablejob.core.buffers import Ints
from tablejob.core.cells import Cells
from tablejob.core.style import Style
from tablejob.sheets.mark_bits import STYLES, Mark
from tablejob.text.classifier import Classifier
from tablejob.text.shapes import digits_in
from tablejob.text.traits import Trait

_LONGEST_CODE = 15
_SHORTEST_SENTENCE = 21


def marks_of_all(classifier: Classifier) -> Ints:
    marks = Ints(classifier.cells.count)
    for cell in range(classifier.cells.count):
        marks.append(marks_of(classifier, cell))
    return marks


def marks_of(classifier: Classifier, cell: int) -> int:
    """What a workbook stores counts for more than what its text looks like."""
    cells, traits = classifier.cells, classifier.traits(cell)
    style = cells.style[cell]
    marks = style & STYLES | Mark.PRESENT | (Mark.COMMENT if _is_comment(cells, cell) else 0)
    if traits & Trait.YEAR and (cells.length[cell] == 4 or not style & Style.STORED_NUMBER):
        return marks | (Mark.DATE if style & Style.STORED_DATE else Mark.YEAR)
    if style & Style.STORED_NUMBER or (traits & Trait.NUMBER and not style & Style.STORED_DATE):
        return marks | Mark.NUMBER | (Mark.FRACTIONAL if traits & Trait.POINTED else 0)
    if style & Style.STORED_DATE or traits & Trait.CLOCK:
        return marks | Mark.DATE
    if traits & Trait.DATE and _is_date_value(cells, cell, traits):
        return marks | Mark.DATE
    if traits & Trait.FILLER:
        return marks | Mark.FILLER
    is_code = (
        traits & Trait.ONE_WORD and cells.length[cell] <= _LONGEST_CODE and digits_in(cells, cell)
    )
    is_sentence = traits & Trait.FULL_STOP and cells.length[cell] >= _SHORTEST_SENTENCE
    marks |= (Mark.CODE if is_code else Mark.TEXT) | (Mark.SENTENCE if is_sentence else 0)
    marks |= (Mark.CAPITALS if traits & Trait.UPPER else 0) | (
        Mark.KEYED if traits & Trait.KEYED else 0
    )
    marks |= Mark.NUMBERED if traits & Trait.NUMBERED else 0
    marks |= Mark.FOOTNOTE if traits & Trait.FOOTNOTE else 0
    return marks | (Mark.BRACKETED if traits & Trait.BRACKETED else 0)


def _is_date_value(cells: Cells, cell: int, traits: int) -> bool:
    """As a program writes one. A date that is spelled out is as often a title or a header."""
    has_time = cells.text.find(cells.start[cell], cells.end[cell], b":") >= 0
    return digits_in(cells, cell) > 3 and (traits & Trait.ONE_WORD != 0 or has_time)


def _is_comment(cells: Cells, cell: int) -> bool:
    start, end = cells.start[cell], cells.end[cell]
    is_marked = cells.text.starts_with(start, end, b"#") or cells.text.starts_with(
        start, end, b"//"
    )
    return is_marked and end - start > 1


def text_marks(classifier: Classifier, text: str, style: int = 0) -> int:
    """Of a text that is no cell yet."""
    return marks_of(classifier, classifier.cells.add_text(text, style))
