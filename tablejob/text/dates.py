"""Read a whole date, with or without a time of day. A year of two digits is not guessed at."""

import re
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from tablejob.text import words
from tablejob.text.numbers import plain

_YEAR, _NAME = r"(?P<year>\d{4})", r"(?P<name>[^\W\d_]{3,10})"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|º)?"
_TIME = (
    r"(?:(?:t|,? (?:at )?)(?P<hour>\d\d?):(?P<minute>\d\d)"
    r"(?::(?P<second>\d\d)(?:\.(?P<fraction>\d{1,6}))?)? ?(?P<half>[ap]m)?)?"
)
_WEEKDAY = rf"(?:(?:{'|'.join(sorted(words.WEEKDAYS))})\.?,? )?"
_FORMS = [
    re.compile(_WEEKDAY + form + _TIME)
    for form in (
        rf"{_YEAR}(?P<mark>[-/.]) ?(?P<month>\d\d?)(?P=mark) ?{_DAY}\.?",
        rf"{_YEAR} ?[年년] ?(?P<month>\d\d?) ?[月월] ?{_DAY} ?[日일]",
        rf"{_DAY}(?P<mark>[-/.]) ?(?P<either>\d\d?)(?P=mark) ?{_YEAR}",
        rf"{_DAY}[-./ ]+(?:de |of )?{_NAME}[-.,/ ]+(?:de )?{_YEAR}(?: г\.| r\.)?",
        rf"{_NAME}[-. ]+{_DAY}[-, ]+{_YEAR}",
    )
]


class Date(NamedTuple):
    """A text's moment under each order of day and month; None where the text rules that out."""

    day_first: datetime | None
    month_first: datetime | None


@lru_cache(1 << 12)
def read_date(text: str) -> Date | None:
    text = plain(text).lower()
    match = next(filter(None, (form.fullmatch(text) for form in _FORMS)), None)
    if not match:
        return None
    parts = {name: part for name, part in match.groupdict().items() if part}
    day = int(parts["day"])
    if "either" in parts:
        other = int(parts["either"])
        date = Date(_moment(parts, other, day), _moment(parts, day, other))
    else:
        month = int(parts["month"]) if "month" in parts else words.MONTHS.get(parts["name"], 0)
        date = Date(*[_moment(parts, month, day)] * 2)
    return date if any(date) else None


def _moment(parts: dict[str, str], month: int, day: int) -> datetime | None:
    hour, minute, second = (int(parts.get(name, 0)) for name in ("hour", "minute", "second"))
    if "half" in parts and hour <= 12:
        hour = hour % 12 + (12 if parts["half"] == "pm" else 0)
    micro = int(parts.get("fraction", "").ljust(6, "0"))
    try:
        return datetime(int(parts["year"]), month, day, hour, minute, second, micro)
    except ValueError:
        return None
