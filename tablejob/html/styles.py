# cython: wraparound=False
"""How a row, a cell or an element inside it looks, as far as its own attributes tell."""

from tablejob.core.buffers import Buffer, Word, byte_set, hashed
from tablejob.core.style import Style
from tablejob.html.attributes import Attributes, is_space, skip_spaces
from tablejob.html.elements import Attribute, by_tag

TAG_STYLES = by_tag(
    {
        Style.TH: "th",
        Style.IMAGE: "img svg",
        Style.CENTRED: "center",
        Style.ITALIC: "i em",
        Style.UNDERLINED: "u ins",
        Style.CONTROL: "input select button textarea",
    }
)

_BORDERS = Style.BORDER_TOP | Style.BORDER_BOTTOM | Style.BORDER_LEFT | Style.BORDER_RIGHT
_LONGEST_VALUE = 600
_COLON, _SEMICOLON, _ZERO, _SIX, _NINE, _SPACE, _A, _Z = b":;069 AZ"
# The first letters of the words that are looked for, which spare most bytes the search.
_STARTS_HINT, _STARTS_COUNT, _STARTS_SIZE = byte_set(b"bchrt"), byte_set(b"aeflo"), byte_set(b"hw")


class Styling:
    """Gathers the bits of `Style` and the hash of a look, attribute by attribute."""

    def __init__(self) -> None:
        self.style = 0
        self.look = 0
        self._value = Buffer(_LONGEST_VALUE)

    def begin(self, style: int, look: int) -> None:
        self.style, self.look = style, look

    def add_style(self, style: int) -> None:
        self.style |= style

    def add_all(self, attributes: Attributes) -> None:
        """Those of a row or a cell."""
        for number in range(attributes.kinds.size):
            if Attribute.ALIGN <= attributes.kinds.at(number) <= Attribute.SCOPE:
                self.add(attributes, number, True)

    def add(self, attributes: Attributes, number: int, shapes_look: bool) -> None:
        value, kind, start = self._value, attributes.kinds.at(number), attributes.start(number)
        size = min(attributes.end(number) - start, _LONGEST_VALUE)
        for at in range(size):
            byte = attributes.data.data[start + at]
            value.data[at] = byte + 32 if _A <= byte <= _Z else byte
        value.cut(size)
        if kind == Attribute.CLASS:
            self.style |= _class_style(value)
        else:
            self.style |= (
                _css_style(value) if kind == Attribute.STYLE else _plain_style(value, kind)
            )
        if shapes_look and kind == Attribute.CLASS:
            self.look = _class_look(value, self.look)
        elif shapes_look:
            self.look = _look_without_sizes(value, hashed(self.look, kind))


def _plain_style(value: Buffer, kind: int) -> int:
    if kind == Attribute.ALIGN:
        return _alignment(value, 0)
    if kind == Attribute.BGCOLOR:
        return _fill(value, skip_spaces(value, 0, value.size))
    if kind == Attribute.ROLE:
        heads = _has(value, 0, b"columnheader") or _has(value, 0, b"rowheader")
        return Style.TH if heads else 0
    return Style.COLOURED if kind == Attribute.COLOR else Style.TH if kind == Attribute.SCOPE else 0


def _class_style(names: Buffer) -> int:
    """What the names of classes suggest."""
    style = 0
    for at in range(names.size - 2):
        if not _STARTS_HINT[names.data[at]]:
            continue
        if _has(names, at, b"bold"):
            style |= Style.BOLD
        elif _calls_header(names, at):
            style |= Style.CALLED_HEADER
        else:
            style |= _alignment(names, at)
    return style


def _calls_header(names: Buffer, at: int) -> bool:
    is_head = _has(names, at, b"head") or _has(names, at, b"hdr")
    return is_head or _has(names, at, b"titl") or _has(names, at, b"caption")


def _css_style(css: Buffer) -> int:
    style = 0
    for colon in range(css.size):
        if css.data[colon] == _COLON:
            style |= _declared(css, _name_end(css, colon), skip_spaces(css, colon + 1, css.size))
    return style


def _declared(css: Buffer, name_end: int, value: int) -> int:
    if _ends(css, name_end, b"font") or _ends(css, name_end, b"font-weight"):
        is_heavy = _has(css, value + 1, b"00") and _SIX <= css.at(value) <= _NINE
        if is_heavy or _has(css, value, b"bold"):
            return Style.BOLD
    if _ends(css, name_end, b"font") or _ends(css, name_end, b"font-style"):
        return Style.ITALIC if _has(css, value, b"italic") else 0
    if _ends(css, name_end, b"text-decoration") or _ends(css, name_end, b"text-decoration-line"):
        return Style.UNDERLINED if _has(css, value, b"underline") else 0
    if _ends(css, name_end, b"background") or _ends(css, name_end, b"background-color"):
        return _fill(css, value)
    if _ends(css, name_end, b"color"):
        before = css.at(name_end - 6) if name_end > 5 else _SEMICOLON
        return Style.COLOURED if before == _SEMICOLON or is_space(before) else 0
    if _ends(css, name_end, b"text-align"):
        return _alignment(css, value)
    if _indents(css, name_end):
        return Style.INDENTED if value < css.size and _ZERO < css.at(value) <= _NINE else 0
    return 0 if _has(css, value, b"none") or _has(css, value, b"0") else _borders(css, name_end)


def _indents(css: Buffer, name_end: int) -> bool:
    is_margin = _ends(css, name_end, b"padding-left") or _ends(css, name_end, b"margin-left")
    return is_margin or _ends(css, name_end, b"text-indent")


def _borders(css: Buffer, name_end: int) -> int:
    if _ends(css, name_end, b"border-top"):
        return Style.BORDER_TOP
    if _ends(css, name_end, b"border-bottom"):
        return Style.BORDER_BOTTOM
    if _ends(css, name_end, b"border-left"):
        return Style.BORDER_LEFT
    if _ends(css, name_end, b"border-right"):
        return Style.BORDER_RIGHT
    return _BORDERS if _ends(css, name_end, b"border") else 0


def _alignment(value: Buffer, at: int) -> int:
    if _has(value, at, b"center"):
        return Style.CENTRED
    return Style.RIGHT_ALIGNED if _has(value, at, b"right") else 0


def _fill(value: Buffer, at: int) -> int:
    if _has(value, at, b"#fff"):
        after = at + (7 if _has(value, at, b"#ffffff") else 4)
        return Style.FILLED if after < value.size and chr(value.at(after)).isalnum() else 0
    is_bare = _has(value, at, b"white") or _has(value, at, b"transp") or _has(value, at, b"none")
    return 0 if is_bare else Style.FILLED


def _class_look(names: Buffer, look: int) -> int:
    """Rows whose classes differ only in counting are stripes, or merely numbered."""
    at = 0
    while at < names.size:
        byte = names.data[at]
        counting = _counting_word(names, at) if _STARTS_COUNT[byte] else 0
        if not (counting or _ZERO <= byte <= _NINE or byte <= _SPACE):
            look = hashed(look, byte)
        at += counting or 1
    return look


def _counting_word(names: Buffer, at: int) -> int:
    """Its length; 0 if none starts here."""
    if _has(names, at, b"odd") or _has(names, at, b"alt"):
        return 3
    if _has(names, at, b"even") or _has(names, at, b"last"):
        return 4
    return 5 if _has(names, at, b"first") else 0


def _look_without_sizes(css: Buffer, look: int) -> int:
    at = 0
    while at < css.size:
        name = 0
        if _STARTS_SIZE[css.data[at]]:
            name = 5 if _has(css, at, b"width") else 6 if _has(css, at, b"height") else 0
        if name and _has(css, skip_spaces(css, at + name, css.size), b":"):
            while at < css.size and css.data[at] != _SEMICOLON:
                at += 1
        else:
            look = hashed(look, css.data[at])
        at += 1
    return look


def _name_end(css: Buffer, colon: int) -> int:
    while colon and is_space(css.data[colon - 1]):
        colon -= 1
    return colon


def _has(text: Buffer, at: int, word: Word) -> bool:
    return at < text.size and text.data[at] == word[0] and text.starts_with(at, text.size, word)


def _ends(text: Buffer, end: int, word: Word) -> bool:
    return end > 0 and text.data[end - 1] == word[len(word) - 1] and text.ends_with(0, end, word)
