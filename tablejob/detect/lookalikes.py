"""Three things that are built like data tables and never are. They need no model."""

import re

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
    if "input" in sample.tags and any("type=password" in cell.looks for cell in sample.cells):
        return "form"
    return None


def _is_calendar(sample: Sample) -> bool:
    """Rows of seven, or eight with the week's number, whose cells begin with days in order.

    Where most days have an entry it may be a schedule, and is left to the model.
    """
    width = sample.width
    if width not in (7, 8) or not 3 <= len(sample.regular) <= 8:
        return False
    days = [int(day[0]) if (day := _DAY.match(text)) else 0 for text in sample.texts[: sample.end]]
    in_order = sum(
        0 < day == beside - 1 == below - 7
        for day, beside, below in zip(days, days[1:], days[width:], strict=False)
    )
    entries = sum(day > 0 and length > 4 for day, length in zip(days, sample.lengths, strict=False))
    return in_order >= 8 and entries < 0.6 * (len(days) - days.count(0))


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
