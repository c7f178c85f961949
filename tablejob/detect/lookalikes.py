"""Three things that are built like data tables and never are. They need no model."""

import re
from itertools import compress

from tablejob.detect.content import NUMBER
from tablejob.detect.sample import Sample

_DAY = re.compile(r"[0-3]?\d(?![\d:%]|[.,]\d)")
_CODE_TAGS = ("pre", "code", "tt")
_CODE_LINE = re.compile(r"[{};]$|\w\(.*\)|\w ?[-+:=!]?= ?\S|^(?:#|//|/\*|</?\w)")


def lookalike(sample: Sample) -> str | None:
    if _is_calendar(sample):
        return "calendar"
    if _is_code_listing(sample):
        return "code-listing"
    if "input" in sample.tags and "password" in sample.input_types():
        return "form"
    return None


def days_of_month(sample: Sample) -> list[int]:
    """The lengths of the cells that begin with a day, if they stand as in a calendar."""
    width = sample.width  # the eighth column has the week's number
    if width not in (7, 8) or not 3 <= len(sample.regular) <= 8:
        return []
    days = [int(day[0]) if (day := _DAY.match(text)) else 0 for text in sample.texts[: sample.end]]
    in_order = sum(
        0 < day == beside - 1 == below - 7
        for day, beside, below in zip(days, days[1:], days[width:], strict=False)
    )
    return list(compress(sample.lengths, days)) if in_order >= 8 else []


def _is_calendar(sample: Sample) -> bool:
    """Where most days have an entry it may be a schedule, and is left to the model."""
    lengths = days_of_month(sample)
    return sum(length > 6 for length in lengths) < 0.6 * len(lengths)


def _is_code_listing(sample: Sample) -> bool:
    """Line numbers, and beside them one column of code. No header names either."""
    if not 2 <= sample.width <= 4 or NUMBER not in sample.kinds[: sample.width - 1]:
        return False
    roles = [sample.role(place) for place in range(sample.width)]
    if roles[-1] != "values" or roles.count("values") > 1 or "serials" not in roles:
        return False
    lines = sample.cells[sample.width - 1 : sample.end : sample.width]
    code = sum(
        any(tag in line.tags for tag in _CODE_TAGS) or bool(_CODE_LINE.search(line.text[-120:]))
        for line in lines
    )
    return 2 * code >= len(lines)
