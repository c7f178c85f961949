"""Dates, times of day and durations as ISO 8601 writes them, whatever their format."""

from datetime import datetime, time, timedelta
from typing import NamedTuple

_DAY = 86_400
LAST_SERIAL = 2_958_465  # 31 December 9999


class Shown(NamedTuple):
    """The parts of a moment that its format shows."""

    date: bool
    time: bool
    fraction: bool = False

    def text(self, moment: datetime) -> str:
        if not self.fraction and moment.microsecond:
            moment = moment.replace(microsecond=0) + timedelta(
                seconds=moment.microsecond >= 500_000
            )
        if not self.date:
            return _iso(moment.time())
        return _iso(moment) if self.time else moment.date().isoformat()

    def stored(self, moment: datetime) -> str:
        """With the time of day that a format hides; a time of day alone has no stored form."""
        if not self.date:
            return ""
        return _iso(moment) if self.time or moment.time() != time() else moment.date().isoformat()


def moment_of(serial: float, from_1904: bool) -> datetime | None:
    """To the millisecond, beyond which a serial number holds only noise."""
    if not 0 <= serial < LAST_SERIAL - 1462 * from_1904 + 0.9999:
        return None
    # Excel believes in 29 February 1900, so its days before that are one off.
    epoch = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 31 if serial < 60 else 30)
    return epoch + timedelta(milliseconds=round(serial * _DAY * 1000))


def duration(seconds: float, with_fraction: bool) -> str:
    length = round(abs(seconds) * 1000) if with_fraction else round(abs(seconds)) * 1000
    minutes, milliseconds = divmod(length, 60_000)
    last = f"{milliseconds / 1000:06.3f}".rstrip("0").rstrip(".")
    return f"{'-' if seconds < 0 else ''}{minutes // 60:02}:{minutes % 60:02}:{last}"


def _iso(moment: datetime | time) -> str:
    text = moment.replace(tzinfo=None).isoformat()
    return text.rstrip("0") if moment.microsecond else text
