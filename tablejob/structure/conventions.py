"""What a table and its language say of the values that can be read in two ways."""

from tablejob.text import words

# The first way is a decimal point, or the day first; the second a comma, or the month first.
UNSETTLED, FIRST_WAY, SECOND_WAY = 0, 1, 2
_REGIONS = {
    **dict.fromkeys(("de-ch", "de-li", "it-ch", "es-mx", "es-us", "es-gt", "es-pr"), FIRST_WAY),
    **dict.fromkeys(("es-es", "es-ar", "es-cl", "es-co", "es-uy", "es-ve"), SECOND_WAY),
}
_OUTLIERS = 5  # one value in so many may go against the others


class Conventions:
    """`usual_mark` is the decimal mark of a file's format or of a country, if that is known."""

    def __init__(self, language: str | None, usual_mark: int = 0, is_account: bool = False) -> None:
        self._language = language
        self._usual_mark = usual_mark
        self.is_account = is_account  # with losses in brackets, and units only at the top
        self._points = self._commas = self._day_first = self._month_first = 0
        self._has_hundreds = False

    def see_numbers(self, points: int, commas: int, has_losses: bool, has_hundreds: bool) -> None:
        """The counts of a column's numbers that have only one reading."""
        self._points += points
        self._commas += commas
        self._has_hundreds = self._has_hundreds or has_hundreds
        self.is_account = self.is_account or has_losses

    def see_dates(self, day_first: int, month_first: int) -> None:
        self._day_first += day_first
        self._month_first += month_first

    def decimal_mark(self, seen: int, has_hundreds: bool) -> int:
        """For a column whose numbers, like 1.250, all have the mark `seen` before three digits.

        Beside 980 that is more than a thousand. With no sign at all, a comma parts groups.
        """
        grouping = FIRST_WAY + SECOND_WAY - seen
        of_table, of_language = prevailing(self._points, self._commas), self._mark_of_language()
        if of_table:
            return UNSETTLED if of_table == seen and of_language == grouping else of_table
        if of_language:
            # Pages are often written by a program of another language than their own.
            is_doubtful = has_hundreds or (self._has_hundreds and not self._usual_mark)
            return UNSETTLED if of_language == seen and is_doubtful else of_language
        return grouping if has_hundreds or seen == SECOND_WAY else UNSETTLED

    def date_order(self, is_pointed: bool) -> int:
        """Only English is written with the month before a point."""
        if self._day_first or self._month_first:
            return (
                UNSETTLED
                if self._day_first and self._month_first
                else prevailing(self._day_first, self._month_first)
            )
        return FIRST_WAY if is_pointed and self._language not in (None, "en") else UNSETTLED

    def _mark_of_language(self) -> int:
        if self._usual_mark or self._language in (None, "es"):  # the countries of Spanish differ
            return self._usual_mark
        return SECOND_WAY if self._language in words.DECIMAL_COMMA_LANGUAGES else FIRST_WAY


def regional_mark(tag: str | None) -> int:
    """Of a page's language tag, where its country writes otherwise than its language may."""
    return _REGIONS.get(tag.strip().lower().replace("_", "-"), UNSETTLED) if tag else UNSETTLED


def prevailing(first: int, second: int) -> int:
    """The way that nearly all values have."""
    if first > _OUTLIERS * second or second > _OUTLIERS * first:
        return FIRST_WAY if first > second else SECOND_WAY
    return UNSETTLED
