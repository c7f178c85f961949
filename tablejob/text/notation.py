"""The bits that say how a value is written, before its column has settled how to read it."""


class NotationBits:
    def __init__(self) -> None:
        self.KNOWN = 1 << 0
        self.BLANK = 1 << 1  # nothing, or a sign in place of a value
        self.WORDY = 1 << 2  # has no digit
        self.STORED = 1 << 3  # a workbook gives the value
        self.NOTED = 1 << 4  # ends in a footnote's mark
        self.TRUE, self.FALSE = 1 << 5, 1 << 6
        # A date has one of these or both, by the orders under which it exists.
        self.DAY_FIRST, self.MONTH_FIRST = 1 << 7, 1 << 8
        # A number has one of these or both, by the decimal marks under which it can be read.
        self.BY_POINT, self.BY_COMMA = 1 << 9, 1 << 10
        self.TWO_WAYS = 1 << 11  # its two readings differ, as those of 1.250 and of 01/02/2024
        self.POINTED = 1 << 12  # a point stands between its digits
        self.FRACTION = 1 << 13  # in each of its readings, be that only ".0"
        self.ZERO = 1 << 14
        self.HUNDREDS = 1 << 15  # three digits alone
        self.BRACKETED = 1 << 16  # as accountants write a loss
        self.PERCENT, self.MONEY = 1 << 17, 1 << 18
        self.UNIT, self.WORD_UNIT = 1 << 19, 1 << 20  # a known one, or any word
        self.GROUPED_BY_CURRENCY = 1 << 21  # its currency is written with this sign between groups
        self.SPACED = 1 << 22  # spaces stand between its groups
        self.TENTH = 1 << 23  # ends in ".10", as the version after ".9" does
        self.CODE = 1 << 24  # digits that name something, such as 00417, and do not count it
        # Signs alone, which belong to the number after them or before them.
        self.OPENS, self.CLOSES = 1 << 25, 1 << 26
        self.MISSING = 1 << 27  # a blank that can mean nothing else, as a dash or "n/a"


Notation = NotationBits()

BOOLEAN = Notation.TRUE | Notation.FALSE
DATE = Notation.DAY_FIRST | Notation.MONTH_FIRST
NUMBER = Notation.BY_POINT | Notation.BY_COMMA
WITH_UNIT = Notation.PERCENT | Notation.MONEY | Notation.UNIT | Notation.WORD_UNIT
