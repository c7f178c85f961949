"""What an element outside a table is for, and how it stands out, by its tag and attributes."""

from tablejob.core.buffers import hashed
from tablejob.core.style import Style
from tablejob.core.vocabulary import Vocabulary
from tablejob.html.attributes import Attributes, lowered
from tablejob.html.elements import Attribute, Tag, by_tag
from tablejob.html.styles import Styling


class PurposeBits:
    def __init__(self) -> None:
        self.HEADING = 1 << 0
        self.CAPTION = 1 << 1  # of a figure, a group of fields or a fold
        self.BOLD, self.BIG, self.SMALL = 1 << 2, 1 << 3, 1 << 4
        self.ITALIC, self.CENTRED = 1 << 5, 1 << 6
        self.LINK, self.CONTROL, self.MENU = 1 << 7, 1 << 8, 1 << 9
        self.ITEM, self.QUOTED, self.CELL, self.HIDDEN = 1 << 10, 1 << 11, 1 << 12, 1 << 13
        # A name says these, and only of an element that holds little else: wrappers have any name.
        self.CALLED_TITLE, self.CALLED_AID = 1 << 14, 1 << 15
        self.UNDER_TITLE = 1 << 16  # one of several lines in something that is called a title


Purpose = PurposeBits()

_BY_TAG = by_tag(
    {
        Purpose.HEADING: "h1 h2 h3 h4 h5 h6",
        Purpose.CAPTION: "figcaption legend summary",
        Purpose.BOLD: "b strong th dt",
        Purpose.BIG: "big",
        Purpose.SMALL: "small",
        Purpose.ITALIC: "i em cite",
        Purpose.CENTRED: "center",
        Purpose.CONTROL: "button select textarea label",
        Purpose.MENU: "nav menu",
        Purpose.ITEM: "li dd",
        Purpose.QUOTED: "pre blockquote",
        Purpose.CELL: "td th caption",
    }
)
_NAMES = {
    Purpose.CALLED_TITLE: "h1 h2 h3 h4 h5 h6 hl hd ttl tit",
    Purpose.CALLED_AID: """hint hatnote dablink rellink seealso note notice swipe scroll tooltip tip
        help instructions disclaimer alert btn button toolbar pager pagination paging breadcrumb
        breadcrumbs crumbs share sort filter filters byline credit advert advertisement""",
}
_BY_NAME = Vocabulary({name: bit for bit, names in _NAMES.items() for name in names.split()})
_A, _Z, _ZERO, _ONE, _THREE, _NINE, _PLUS, _MINUS = b"az0139+-"


def purpose_of(tag: int, attributes: Attributes, styling: Styling) -> int:
    purpose = _BY_TAG[tag]
    styling.begin(0, 0)
    for number in range(attributes.kinds.size):
        kind = attributes.kinds.at(number)
        if kind in (Attribute.ALIGN, Attribute.CLASS, Attribute.STYLE):
            styling.add(attributes, number, False)
        if kind in (Attribute.CLASS, Attribute.ROLE):
            purpose |= _named(attributes, number)
        if kind == Attribute.ROLE and attributes.value_is(number, b"heading"):
            purpose |= Purpose.CALLED_TITLE
        elif kind == Attribute.HREF:
            purpose |= Purpose.LINK
        elif kind == Attribute.SIZE and tag == Tag.FONT:
            purpose |= _font_size(attributes, number)
    purpose |= _styled(styling.style)
    return purpose & ~Purpose.CALLED_AID if purpose & Purpose.CALLED_TITLE else purpose


def _styled(style: int) -> int:
    purpose = Purpose.CALLED_TITLE if style & Style.CALLED_HEADER else 0
    purpose |= Purpose.BOLD if style & Style.BOLD else 0
    purpose |= Purpose.ITALIC if style & Style.ITALIC else 0
    return purpose | (Purpose.CENTRED if style & Style.CENTRED else 0)


def _named(attributes: Attributes, number: int) -> int:
    """By the words of a value such as "table-hint" or "swipeHint"."""
    purpose = word = before = 0
    for at in range(attributes.start(number), attributes.end(number)):
        byte = attributes.data.data[at]
        letter = lowered(byte)
        is_of_word = _A <= letter <= _Z or _ZERO <= letter <= _NINE
        if not is_of_word or (letter != byte and _A <= before <= _Z):
            purpose, word = purpose | _BY_NAME.find(word), 0
        word, before = hashed(word, letter) if is_of_word else 0, byte
    return purpose | _BY_NAME.find(word)


def _font_size(attributes: Attributes, number: int) -> int:
    if attributes.start(number) == attributes.end(number):
        return 0
    first = attributes.data.at(attributes.start(number))
    if first == _PLUS or _THREE < first <= _NINE:
        return Purpose.BIG
    return Purpose.SMALL if first in (_MINUS, _ONE) else 0
