"""Things that are built like data tables and never are. They need no model."""

import re
from collections import Counter

from tablejob.core.buffers import Ints
from tablejob.detect.contents_and_uses import Content, Use
from tablejob.detect.form_inputs import FormInputs
from tablejob.detect.sample import Sample
from tablejob.html.elements import TAG_NUMBERS
from tablejob.text.shapes import digits_in
from tablejob.text.words import MONTHS, WEEKDAYS

# It may follow a weekday and a month, or stand in a date of figures.
_DAY = re.compile(
    r"(?:\d{4}[-/.年]\d\d?[-/.月]|\d\d?月|(?:[^\W\d]{2,10}[., ]{1,2}){1,2})?"
    r"([0-3]?\d)(?![\d:%]|[.,]\d+(?![\d.]))"
)
_WORD = re.compile(r"[^\W\d]{3,}|[\u3040-\u9fff]{2}|\d:\d\d")
_CODE_TAGS = [TAG_NUMBERS[name] for name in ("pre", "code", "tt")]
_CODE_LINE = re.compile(r"[{};]$|\w\(.*\)|\w ?[-+:=!]?= ?\S|^(?:#|//|/\*|</?\w)")


def lookalike(sample: Sample, uses: Ints, inputs: FormInputs) -> str | None:
    if _is_calendar(sample):
        return "calendar"
    if _is_code_listing(sample, uses):
        return "code-listing"
    return "form" if inputs.has_password else None


def days_of_month(sample: Sample) -> list[int]:
    """The places of the cells that name a day, if they stand as in a calendar."""
    width = sample.width  # the eighth column has the week's number
    if width not in (7, 8) or not 3 <= sample.regular.size <= 8 or not _has_figures_across(sample):
        return []
    days = Ints(sample.end)
    for place in range(sample.end):
        day = _DAY.match(sample.texts.text_of(sample.text_cell(place)))
        days.append(int(day[1]) if day else 0)
    in_order = 0
    for place in range(sample.end - width):
        in_order += 0 < days.at(place) == days.at(place + 1) - 1 == days.at(place + width) - 7
    if in_order < 8:
        return []
    return [place for place in range(sample.end) if days.at(place)]


def _has_figures_across(sample: Sample) -> bool:
    """The third row of a month is a whole week."""
    with_digits = 0
    for place in range(2 * sample.width, 3 * sample.width):
        with_digits += digits_in(sample.texts, sample.text_cell(place)) > 0
    return with_digits >= 6


def _is_calendar(sample: Sample) -> bool:
    """Where most days have an entry it may be a schedule, and is left to the model."""
    places = days_of_month(sample)
    if not places:
        return False
    texts = [sample.texts.text_of(sample.text_cell(p)) for p in places if sample.length(p) > 6]
    words = [set(_WORD.findall(text.lower())) - WEEKDAYS - MONTHS.keys() for text in texts]
    # What nearly every day says, such as its month in any language or "no events", is no entry.
    uses = Counter([word for some in words for word in some])
    usual = {word for word, times in uses.items() if times > 0.7 * len(places)}
    return len([some for some in words if some - usual]) < 0.6 * len(places)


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
