"""Things that are built like data tables and never are. They need no model."""

import re

from tablejob.core.buffers import Ints
from tablejob.detect.form_inputs import FormInputs
from tablejob.detect.sample import Sample
from tablejob.detect.sorts import Content, Use
from tablejob.html.elements import TAG_NUMBERS

_DAY = re.compile(r"[0-3]?\d(?![\d:%]|[.,]\d)")
_CODE_TAGS = [TAG_NUMBERS[name] for name in ("pre", "code", "tt")]
_CODE_LINE = re.compile(r"[{};]$|\w\(.*\)|\w ?[-+:=!]?= ?\S|^(?:#|//|/\*|</?\w)")


def lookalike(sample: Sample, uses: Ints, inputs: FormInputs) -> str | None:
    if _is_calendar(sample):
        return "calendar"
    if _is_code_listing(sample, uses):
        return "code-listing"
    return "form" if inputs.has_password else None


def days_of_month(sample: Sample) -> list[int]:
    """The lengths of the cells that begin with a day, if they stand as in a calendar."""
    width = sample.width  # the eighth column has the week's number
    if width not in (7, 8) or not 3 <= sample.regular.size <= 8:
        return []
    days = Ints(sample.end)
    for place in range(sample.end):
        day = _DAY.match(sample.texts.text_of(sample.text_cell(place)))
        days.append(int(day[0]) if day else 0)
    in_order = 0
    for place in range(sample.end - width):
        in_order += 0 < days.at(place) == days.at(place + 1) - 1 == days.at(place + width) - 7
    if in_order < 8:
        return []
    return [sample.length(place) for place in range(sample.end) if days.at(place)]


def _is_calendar(sample: Sample) -> bool:
    """Where most days have an entry it may be a schedule, and is left to the model."""
    lengths = days_of_month(sample)
    return len([length for length in lengths if length > 6]) < 0.6 * len(lengths)


def _is_code_listing(sample: Sample, uses: Ints) -> bool:
    """Line numbers, and beside them one column of code. No header names either."""
    if not 2 <= sample.width <= 4 or not sample.count(Content.NUMBER, 0, sample.width - 1):
        return False
    if uses.last() != Use.VALUES or uses.count(Use.VALUES) > 1 or not uses.holds(Use.SERIALS):
        return False
    code = 0
    for row in range(sample.regular.size):
        line = sample.cells.at((row + 1) * sample.width - 1)
        is_marked = True in [sample.markup.holds(line, tag) for tag in _CODE_TAGS]
        code += is_marked or _CODE_LINE.search(sample.markup.text_of(line)[-120:]) is not None
    return 2 * code >= sample.regular.size
