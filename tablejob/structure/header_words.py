"""What the words of a header say about the table below it."""

from tablejob.text.words import ATTRIBUTES, FEATURES, MONTHS, WEEKDAYS

_MOST_COLUMNS = 8


def heads_attributes(text: str) -> bool:
    """Whether a header says no more than "Property" or "Value"."""
    return text.lower().rpartition(" ")[2] in ATTRIBUTES


def heads_features(text: str) -> bool:
    return text.lower() in FEATURES


def are_weekdays(keys: list[str]) -> bool:
    """Whether the rows are days of the week, as in opening hours."""
    days = [text for text in keys if text.lower().rstrip(":.") in WEEKDAYS]
    return 2 * len(days) > len(keys)


def names_times(header: list[str]) -> bool:
    """Whether the columns are weekdays or months, as in a timetable."""
    lowered = [text.lower() for text in header[:_MOST_COLUMNS]]
    times = [text for text in lowered if text in WEEKDAYS or text in MONTHS]
    return len(times) > max(2, 0.7 * len(lowered))
