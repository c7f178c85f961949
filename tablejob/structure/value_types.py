"""Judge a column's type from all of its values, and read the values as that type."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain, islice
from typing import Any, NamedTuple

from tablejob.text import words
from tablejob.text.dates import read_date
from tablejob.text.numbers import CODE, Number, read_number

TEXT = "text"

_ENOUGH = 0.75  # of a column's values must fit its type
_LONGEST_VALUE = 48
_CELLS_FOR_A_MARK = 2000
_NO_VALUE = words.MISSING | {mark * n for mark in "-–—―−－‐ー.…/:" for n in range(4)}
_BOOLEANS = dict.fromkeys(words.TRUE, True) | dict.fromkeys(words.FALSE, False)
_FOOTNOTE_MARKS = re.compile(r"(?<=[^\s*†‡])(?: ?(?:[*†‡]|\[\w{1,3}\])){1,4}$")
_HAS_FIGURES = re.compile(rf"(?=.{{1,{_LONGEST_VALUE}}}$)\D*\d")
_YEAR = re.compile(r"\d{4}")
# Numbers that differ only in their digits above zero are of one type, and are judged once.
_ONES = bytes.maketrans(b"23456789", b"11111111")


class Values(NamedTuple):
    """A column as its type. `leftovers` keeps each text that says more than its value."""

    values: list[Any]
    leftovers: list[str | None]
    unit: str = ""


class ValueReader:
    """Reads the columns of one table. What a column leaves open, the rest of the table settles."""

    def __init__(
        self, cells: Sequence[Sequence[str]], language: str | None, is_sheet: bool
    ) -> None:
        self._cells, self._language, self._is_sheet = cells, language, is_sheet

    def type_of(self, texts: Sequence[str], mark: str | None = None) -> str:
        """`mark` is the decimal mark, if it is known."""
        forms = _forms(texts)
        present = forms.keys() - _NO_VALUE
        needed = _ENOUGH * sum(map(forms.__getitem__, present))
        figures = {form: forms[form] for form in filter(_HAS_FIGURES.match, present)}
        if not present:
            return TEXT
        if sum(figures.values()) < needed:
            if _BOOLEANS.keys().isdisjoint(present):
                return TEXT
            booleans = sum(forms[form] for form in present if _bare(form) in _BOOLEANS)
            return "boolean" if booleans >= needed else TEXT
        numbers = _numbers(figures)
        if numbers.total() >= needed:
            return self._number_type(numbers, needed, mark)
        if sum(figures[form] for form in filter(_YEAR.search, figures)) < needed:
            return TEXT
        dates = _dates(texts)
        return "date" if sum(map(dates.__contains__, texts)) >= needed else TEXT

    def read(self, texts: Sequence[str], value_type: str) -> Values:
        """Read a column as any type but text."""
        short = [text for text in texts if len(text) <= _LONGEST_VALUE]
        found: Mapping[str, Any]
        unit = ""
        if value_type == "boolean":
            found = {text: _BOOLEANS.get(_bare(text).lower()) for text in short}
        elif value_type == "date":
            found = _dates(short)
        else:
            found, unit = self._read_numbers(short, value_type)
        values = list(map(found.get, texts))
        leftovers = [
            None
            if text.lower() in _NO_VALUE or (value is not None and text == _bare(text))
            else text
            for text, value in zip(texts, values, strict=True)
        ]
        return Values(values, leftovers, unit)

    def _number_type(self, numbers: Counter[Number], needed: float, mark: str | None) -> str:
        if CODE in numbers or all(number.bracketed for number in numbers):
            return TEXT
        mark = _proven_mark(numbers) or mark or self._likely_mark(numbers)
        fitting = [number for number in numbers if number.value(mark) is not None]

        def count(test: Callable[[Number], bool]) -> int:
            return sum(numbers[number] for number in fitting if test(number))

        if any(number.unit == "%" for number in fitting):
            if count(lambda number: number.unit == "%" or not number.value(mark)) >= needed:
                return "percent"
            fitting = [number for number in fitting if number.unit != "%"]
        if count(bool) < needed:
            return TEXT
        if any(number.unit for number in fitting):  # accounts give the currency only at the top
            return "money"
        return "decimal" if any(number.has_fraction(mark) for number in fitting) else "integer"

    def _read_numbers(self, texts: Sequence[str], value_type: str) -> tuple[dict[str, Any], str]:
        numbers = {text: number for text in texts if (number := read_number(_bare(text)))}
        counts = _numbers(_forms(texts))
        mark = _proven_mark(counts) or self._mark_behind(counts, value_type)
        unit = "%" if value_type == "percent" else ""
        if value_type == "money":
            units = Counter(numbers[text].unit for text in texts if text in numbers)
            unit = next((found for found, _ in units.most_common() if found not in ("", "%")), "")
        values = {
            text: number.value(mark)
            for text, number in numbers.items()
            if number.unit == unit or (not number.unit and (unit != "%" or not number.value(mark)))
            if value_type != "integer" or not number.has_fraction(mark)
        }
        return values, unit

    def _mark_behind(self, numbers: Counter[Number], value_type: str) -> str:
        """The decimal mark that gave a column its type."""
        if value_type in ("integer", "decimal"):
            point_splits = any(number.has_fraction(".") for number in numbers)
            comma_splits = any(number.has_fraction(",") for number in numbers)
            if point_splits != comma_splits:
                return "." if point_splits == (value_type == "decimal") else ","
        return "." if self._is_sheet else self._likely_mark(numbers)

    def _likely_mark(self, numbers: Counter[Number]) -> str:
        """For a column whose values, like 1.250, could all be read both ways."""
        if all(number.with_point == number.with_comma for number in numbers):
            return "."
        if self._table_mark:
            return self._table_mark
        if self._language not in (None, "es"):
            return "," if self._language in words.DECIMAL_COMMA_LANGUAGES else "."
        # Beside 980, and in euros, 1.250 is more than a thousand.
        groups_by_point = any(number.has_fraction(".") for number in numbers) and any(
            number.unit == "€" or 0 != number.with_point == number.with_comma for number in numbers
        )
        return "," if groups_by_point else "."

    @cached_property
    def _table_mark(self) -> str | None:
        texts = islice(chain.from_iterable(self._cells), _CELLS_FOR_A_MARK)
        return _proven_mark(_numbers(_forms(filter(_HAS_FIGURES.match, texts))))


def _bare(text: str) -> str:
    return _FOOTNOTE_MARKS.sub("", text) if text.endswith(("*", "†", "‡", "]")) else text


def _forms(texts: Iterable[str]) -> Counter[str]:
    """How often each text occurs, in lower case and with 1 for every digit above 0."""
    joined = "\0".join(texts).lower().encode(errors="replace")
    return Counter(joined.translate(_ONES).decode().split("\0"))


def _numbers(forms: Mapping[str, int]) -> Counter[Number]:
    numbers: Counter[Number] = Counter()
    for form, count in forms.items():
        if number := read_number(_bare(form)):
            numbers[number] += count
    return numbers


def _proven_mark(numbers: Mapping[Number, int]) -> str | None:
    points = sum(count for number, count in numbers.items() if number.with_comma is None)
    commas = sum(count for number, count in numbers.items() if number.with_point is None)
    return "." if points > commas else "," if commas > points else None


def _dates(texts: Iterable[str]) -> dict[str, Any]:
    """The moment of each text that leaves no doubt, alone or by the order that the others show."""
    short = filter(_HAS_FIGURES.match, set(texts))
    dates = {text: date for text in short if (date := read_date(_bare(text)))}
    day_first = any(date.month_first is None for date in dates.values())
    month_first = any(date.day_first is None for date in dates.values())
    if day_first != month_first:
        return {text: date[month_first] for text, date in dates.items()}
    return {text: first for text, (first, second) in dates.items() if first == second}
