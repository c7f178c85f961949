"""What the sheets' detectors know of a cell, as bits beside those of its style."""


class MarkBits:
    def __init__(self) -> None:
        self.PRESENT = 1 << 12
        self.TEXT = 1 << 13
        self.NUMBER = 1 << 14
        self.YEAR = 1 << 15
        self.DATE = 1 << 16
        self.CODE = 1 << 17  # one word of letters and digits
        self.FILLER = 1 << 18  # a dash, dots or the like in place of a value
        self.FRACTIONAL = 1 << 19
        self.CAPITALS = 1 << 20
        self.SENTENCE = 1 << 21
        self.KEYED = 1 << 22  # "Source: ..."
        self.NUMBERED = 1 << 23  # "Table 3. ..."
        self.FOOTNOTE = 1 << 24  # "* ...", "(1) ..."
        self.BRACKETED = 1 << 25
        self.FROM_LEFT = 1 << 26  # the slot continues a merged cell
        self.FROM_ABOVE = 1 << 27
        self.COMMENT = 1 << 28  # "# ...", "// ..."


Mark = MarkBits()

STYLES = Mark.PRESENT - 1  # the bits of `Style` up to the borders, which are those that sheets have
SORTS = Mark.TEXT | Mark.NUMBER | Mark.YEAR | Mark.DATE | Mark.CODE | Mark.FILLER
