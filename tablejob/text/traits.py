"""The bits by which the classifier says what a text is, and what each of its characters."""


class TraitBits:
    """Every text has one of the first eight, its sort, and any of the rest."""

    def __init__(self) -> None:
        self.EMPTY = 1 << 0
        self.MARK = 1 << 1  # a dash, a tick, "yes" or "n/a"
        self.NUMBER = 1 << 2
        self.YEAR = 1 << 3
        self.DATE = 1 << 4
        self.QUANTITY = 1 << 5  # a number with a unit, a range, a time
        self.ALPHANUMERIC = 1 << 6
        self.WORDS = 1 << 7
        # Only the last two sorts have these.
        self.CAPITALS = 1 << 8
        self.LOWER_CASE = 1 << 9
        self.LONG = 1 << 10
        self.SENTENCE = 1 << 11
        self.COLON = 1 << 12
        self.TOTAL = 1 << 13
        self.LABEL = 1 << 14
        self.UNIT = 1 << 15  # ends in brackets
        self.NOTE = 1 << 16
        # Of a slot, not of its text.
        self.WIDE = 1 << 17
        self.TALL = 1 << 18
        self.FROM_LEFT = 1 << 19
        self.FROM_ABOVE = 1 << 20
        # The bits from here on are no features of a row.
        self.UPPER = 1 << 21  # has capitals, and no other letters with a case
        self.DECIMALS = 1 << 22  # ends in a sign between digits, with one or two after it
        self.POINTED = 1 << 23  # has a "."
        self.ONE_WORD = 1 << 24
        self.CLOCK = 1 << 25  # "12:30"
        self.FULL_STOP = 1 << 26
        self.KEYED = 1 << 27  # "Source: ..."
        self.NUMBERED = 1 << 28  # "Table 3. ..."
        self.FOOTNOTE = 1 << 29  # "* ...", "(1) ..."
        self.BRACKETED = 1 << 30
        self.FILLER = 1 << 31  # a dash, dots, "x" or "n/a" in place of a value
        self.MISSING = 1 << 32  # one that can mean nothing else
        self.YES = 1 << 33
        self.NO = 1 << 34
        self.LINES = 1 << 35  # more than one
        self.UNCLEAN = 1 << 36  # has invisible characters or raised digits


class CharacterBits:
    def __init__(self) -> None:
        self.KNOWN = 1 << 0
        self.LETTER = 1 << 1
        self.UPPER = 1 << 2
        self.LOWER = 1 << 3
        self.DENSE = 1 << 4  # a letter of Chinese, Japanese or Korean
        self.DIGIT = 1 << 5  # of any script
        self.CURRENCY = 1 << 6
        self.INVISIBLE = 1 << 7  # or drawn only by a font of icons
        self.RAISED = 1 << 8  # a superscript digit


Trait, Character = TraitBits(), CharacterBits()

SORTS = Trait.CAPITALS - 1
ROW_TRAITS = Trait.UPPER - 1
NUMERIC = Trait.NUMBER | Trait.QUANTITY
TEXTUAL = Trait.WORDS | Trait.ALPHANUMERIC
