"""The features of `learned` that compare a sample's columns, and its first row with the rest."""

from tablejob.core.buffers import Ints, hashed
from tablejob.core.features import Features
from tablejob.detect.contents_and_uses import Content, Use
from tablejob.detect.sample import Sample
from tablejob.detect.sampled_columns import SampledColumn
from tablejob.html.elements import Tag

_MOST_COLUMNS = 6


class _Range:
    """Of one measure, over the columns."""

    def __init__(self) -> None:
        self.count = 0
        self.first = self.least = self.most = self._others = 0.0

    def add(self, value: float) -> None:
        if not self.count:
            self.first = self.least = self.most = value
        self.least, self.most = min(self.least, value), max(self.most, value)
        self._others += value if self.count else 0.0
        self.count += 1

    def width(self) -> float:
        return self.most - self.least

    def rest(self) -> float:
        """The mean of all but the first."""
        return self._others / (self.count - 1) if self.count > 1 else 0.0


def put_columns(out: Features, sample: Sample, uses: Ints) -> None:
    cols = Ints(_MOST_COLUMNS)
    for col in range(sample.width):
        if uses.at(col) >= Use.TICKS and cols.size < _MOST_COLUMNS:
            cols.append(col)
    out.put("value_columns", uses.count(Use.VALUES) + uses.count(Use.TICKS))
    out.put("tick_columns", uses.count(Use.TICKS))
    out.put("marker_columns", uses.count(Use.MARKERS))
    out.put("serial_columns", uses.count(Use.SERIALS))
    out.put("empty_columns", uses.count(Use.NOTHING))
    _put_differences(out, sample, cols)
    if not cols.size:
        cols.append(0)
    _put_direction(out, sample, cols)
    _put_top_row(out, sample)
    _put_top_contrast(out, sample, cols.last())


def _put_differences(out: Features, sample: Sample, cols: Ints) -> None:
    """The columns of a data table differ from each other; those of a folded list do not."""
    numeric, digits, linked, bold = _Range(), _Range(), _Range(), _Range()
    length, shapes, colons, column = _Range(), _Range(), _Range(), SampledColumn()
    full, plain, linked_length = 0, 0 if cols.size else 1, 0.0
    for number in range(cols.size):
        column.measure(sample, cols.at(number))
        full, plain = full + (column.filled > 0.6), plain + (column.linked < 0.5)
        if not number or column.length > length.most:
            linked_length = column.length * column.linked
        numeric.add(column.numeric)
        digits.add(column.with_digits)
        linked.add(column.linked)
        bold.add(column.bold)
        length.add(column.length)
        shapes.add(column.shapes)
        colons.add(column.with_colon)
    out.put("full_columns", full)
    out.put("plain_columns", plain)
    out.put("most_numeric", numeric.most)
    out.put("numeric_range", numeric.width())
    out.put("most_digits", digits.most)
    out.put("digits_range", digits.width())
    out.put("least_linked", linked.least)
    out.put("linked_range", linked.width())
    out.put("bold_range", bold.width())
    out.put("fewest_shapes", shapes.least)
    out.put("shapes_range", shapes.width())
    out.put("shortest_column", length.least)
    out.put("length_ratio", length.most / (length.least or 1.0))
    out.put("first_numeric", numeric.first)
    out.put("first_linked", linked.first)
    out.put("first_colon", colons.first)
    out.put("first_length", length.first)
    out.put("first_bolder", bold.first - bold.rest())
    out.put("rest_digits", digits.rest())
    out.put("rest_linked", linked.rest())
    out.put("rest_length", length.rest())
    out.put("linked_length", linked_length)


def _put_direction(out: Features, sample: Sample, cols: Ints) -> None:
    """Whether a cell is more like the one below it than like the one beside it."""
    shapes, texts, ascending, before = Ints(sample.end), 0, 0, 0
    for place in range(sample.end):
        cell = sample.text_cell(place)
        shapes.append(sample.texts.shape[cell])
        if cell:
            ascending += before > 0 and sample.texts.sorts_before(before, cell)
            texts, before = texts + 1, cell
    out.put("kinds_run_down", _down_over_across(sample, sample.kinds, cols))
    out.put("shapes_run_down", _down_over_across(sample, shapes, cols))
    out.put("ascending_across", ascending / (texts or 1))


def _down_over_across(sample: Sample, values: Ints, cols: Ints) -> float:
    top, width, down, across = sample.body_top(), sample.width, 0, 0
    for row in range(top, sample.regular.size):
        for number in range(cols.size):
            value = values.at(row * width + cols.at(number))
            down += row > top and value == values.at((row - 1) * width + cols.at(number))
            across += number > 0 and value == values.at(row * width + cols.at(number - 1))
    height = sample.regular.size - top
    return down / (cols.size * (height - 1) or 1) - across / ((cols.size - 1) * height or 1)


def _put_top_row(out: Features, sample: Sample) -> None:
    """The first row with several texts."""
    markup, number, labels, bold, linked = sample.markup, 0, 0, 0, 0
    while sample.counts.at(number) < 2:
        number += 1
    first = markup.first_cell[sample.rows.at(number)]
    for cell in range(first, first + min(markup.cells_in(sample.rows.at(number)), sample.width)):
        if markup.written[cell]:
            labels, bold = labels + 1, bold + markup.stands_out(cell)
            linked += markup.linked[cell] > 0
    out.put("has_head", markup.section[sample.rows.at(0)] == Tag.THEAD)
    out.put("top_bold", bold / (labels or 1))
    out.put("top_linked", linked / (labels or 1))


def _put_top_contrast(out: Features, sample: Sample, col: int) -> None:
    """How the first regular row differs from those below."""
    width, end = sample.width, sample.end
    above = width - sample.count(Content.EMPTY, 0, width) or 1
    below = end - width - sample.count(Content.EMPTY, width, end) or 1
    longest = top_bold = top_linked = bold = linked = 0
    for place in range(width):
        longest = max(longest, sample.length(place))
        top_bold, top_linked = (
            top_bold + sample.is_bold(place),
            top_linked + sample.is_linked(place),
        )
    for place in range(width, end):
        bold, linked = bold + sample.is_bold(place), linked + sample.is_linked(place)
    top_words = sample.count(Content.WORDS, 0, width) / above
    out.put("top_longest", longest)
    out.put("top_words", top_words)
    out.put("top_bolder", top_bold / above - bold / below)
    out.put("top_more_linked", top_linked / above - linked / below)
    out.put("top_wordier", top_words - sample.count(Content.WORDS, width, end) / below)
    out.put("top_looks_apart", _top_looks_apart(sample, col))
    out.put("empty_corner", sample.kinds.at(0) == Content.EMPTY and above == width - 1)


def _top_looks_apart(sample: Sample, col: int) -> bool:
    for row in range(1, min(sample.regular.size, 3)):
        if _signature(sample, row, col) == _signature(sample, 0, col):
            return False
    return sample.regular.size > 1


def _signature(sample: Sample, row: int, col: int) -> int:
    markup, cell = sample.markup, sample.cells.at(row * sample.width + col)
    return hashed(markup.row_signature[sample.regular.at(row)], markup.signature[cell])
