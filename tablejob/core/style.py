"""How a cell looks, in terms that HTML and spreadsheets share."""


class StyleBits:
    """An object rather than an enum, since compiled code reads its fields as C integers."""

    def __init__(self) -> None:
        self.BOLD = 1 << 0
        self.ITALIC = 1 << 1
        self.UNDERLINED = 1 << 2
        self.COLOURED = 1 << 3  # the text
        self.FILLED = 1 << 4  # the background
        self.CENTRED = 1 << 5
        self.RIGHT_ALIGNED = 1 << 6
        self.INDENTED = 1 << 7
        self.BORDER_TOP = 1 << 8
        self.BORDER_BOTTOM = 1 << 9
        self.BORDER_LEFT = 1 << 10
        self.BORDER_RIGHT = 1 << 11
        # HTML only.
        self.TH = 1 << 12
        self.IN_HEAD = 1 << 13
        self.IN_FOOT = 1 << 14
        self.LINK = 1 << 15
        self.IMAGE = 1 << 16
        self.CONTROL = 1 << 17
        # Spreadsheets only: the file stores a number or a date, whatever its text looks like.
        self.STORED_NUMBER = 1 << 18
        self.STORED_DATE = 1 << 19
        # HTML only: a class such as "header" or "title" says what the style sheet would show.
        self.CALLED_HEADER = 1 << 20
        # The bits from here on do not show, and are no features of a row.
        self.HEADS_COLUMN = 1 << 21  # by its `scope`
        self.HEADS_ROW = 1 << 22
        self.HAS_ROWSPAN = 1 << 23
        self.PASSWORD = 1 << 24


class StretchKinds:
    """What the markup says of a stretch of a cell's text."""

    def __init__(self) -> None:
        self.RAISED, self.LOWERED, self.STRUCK = 1, 2, 3
        self.FOOTNOTE = 4
        self.FURNITURE = 5  # a link to edit, the name of an icon, a label for small screens
        self.BUTTON = 6
        self.SPOKEN = 7  # only for screen readers
        self.LEADING = 8  # an element that the cell starts with
        self.ANCHOR = 9  # a link within the page, until its text shows whether it is a footnote's


Style, Stretch = StyleBits(), StretchKinds()

SHOWN_STYLES = Style.HEADS_COLUMN - 1
EMPHASIS = Style.BOLD | Style.TH


def bit_names(bits: object, mask: int) -> list[str]:
    """The names of those of an object's bits that are in `mask`, from the lowest."""
    named = sorted((getattr(bits, name), name) for name in dir(bits) if name.isupper())
    return [name.lower() for bit, name in named if bit & mask]
