"""What each column of a sample holds."""

from tablejob.core.buffers import Ints
from tablejob.detect.contents import is_numeric
from tablejob.detect.contents_and_uses import Content, Use
from tablejob.detect.sample import Sample
from tablejob.text.traits import Trait

_ZERO, _NINE = b"09"


class SampledColumn:
    """Of a column's cells in the body: shares of those that hold something, mostly."""

    def __init__(self) -> None:
        self.filled = self.numeric = self.with_digits = self.linked = self.bold = 0.0
        self.with_colon = self.length = self.shapes = 0.0
        self._shapes = Ints()

    def measure(self, sample: Sample, col: int) -> None:
        filled = numeric = mixed = linked = bold = colons = length = 0
        self._shapes.cut(0)
        for row in range(sample.body_top(), sample.regular.size):
            place = row * sample.width + col
            kind, cell = sample.kinds.at(place), sample.text_cell(place)
            filled += kind != Content.EMPTY
            numeric += is_numeric(kind)
            mixed += kind == Content.MIXED
            linked += sample.is_linked(place)
            bold += sample.is_bold(place)
            colons += sample.texts.traits[cell] & Trait.COLON != 0
            length += sample.length(place)
            self._shapes.append(sample.texts.shape[cell])
        filled = filled or 1
        self.filled = filled / self._shapes.size  # of all its cells
        self.numeric = numeric / filled
        self.with_digits = (numeric + mixed) / filled
        self.linked = linked / filled
        self.bold = bold / filled
        self.with_colon = colons / filled
        self.length = length / filled
        self.shapes = self._shapes.distinct() / self._shapes.size  # how many differ


def uses_of(sample: Sample) -> Ints:
    uses = Ints(sample.width)
    for col in range(sample.width):
        uses.append(_use_of(sample, col))
    return uses


def _use_of(sample: Sample, col: int) -> int:
    filled = fields = icons = symbols = longest = 0
    for row in range(sample.body_top(), sample.regular.size):
        kind = sample.kinds.at(row * sample.width + col)
        filled += kind != Content.EMPTY
        fields += kind == Content.FIELD
        icons += kind == Content.ICON
        symbols += kind == Content.SYMBOL
        longest = max(longest, sample.length(row * sample.width + col))
    if not filled:
        return Use.NOTHING
    if 2 * fields > filled:
        return Use.FIELDS
    if icons + symbols > 0.7 * filled:
        # Under a header, or last after a label, ticks and crosses are values.
        is_headed = sample.kinds.at(col) > Content.SYMBOL and sample.regular.size > 2
        if col and (is_headed or (col == sample.width - 1 and symbols > 0)):
            return Use.TICKS
        return Use.ICONS if icons else Use.MARKERS
    if col < 2 and longest <= 6 and _counts_by_one(sample, col):
        return Use.SERIALS
    return Use.MARKERS if col == 0 and longest <= 2 and _has_few_texts(sample, col) else Use.VALUES


def _has_few_texts(sample: Sample, col: int) -> bool:
    keys = Ints()
    for row in range(sample.body_top(), sample.regular.size):
        keys.append(sample.texts.key[sample.text_cell(row * sample.width + col)])
    return 2 * keys.distinct() <= min(keys.size, 4)


def _counts_by_one(sample: Sample, col: int) -> bool:
    before, step, least = -1, 0, 1000  # years are values
    for row in range(sample.body_top(), sample.regular.size):
        if cell := sample.text_cell(row * sample.width + col):
            number = _serial_number(sample, cell)
            if number < 0:
                return False
            if before >= 0:
                step = step or number - before
                if number - before != step or abs(step) != 1:
                    return False
            before, least = number, min(least, number)
    return step != 0 and least < 1000


def _serial_number(sample: Sample, cell: int) -> int:
    """Of a text such as "3", "3." or "[3]"; -1 for any other."""
    text = sample.texts.text
    at = sample.texts.start[cell]
    end = sample.texts.end[cell]
    at += text.at(at) in b"[(#"
    end -= 3 if text.ends_with(at, end, b"\xe3\x80\x81") else text.at(end - 1) in b"])."  # 、
    number = 0 if 1 <= end - at <= 4 else -1
    while at < end and number >= 0:
        number = 10 * number + text.at(at) - _ZERO if _ZERO <= text.at(at) <= _NINE else -1
        at += 1
    return number
