"""How each cell of an HTML table looks, as far as its own markup tells: no style sheet is read."""

import re
from functools import lru_cache, partial

from tablejob.core.cell import BLANK, Cell, Style
from tablejob.core.markup import SourceRow
from tablejob.html.grid import Layout

_SECTIONS = {"thead": Style.IN_HEAD, "tfoot": Style.IN_FOOT}
_TAGS = {
    "th": Style.TH,
    **dict.fromkeys(("img", "svg"), Style.IMAGE),
    "center": Style.CENTRED,
    **dict.fromkeys(("i", "em"), Style.ITALIC),
    **dict.fromkeys(("u", "ins"), Style.UNDERLINED),
    **dict.fromkeys(("input", "select", "button", "textarea"), Style.CONTROL),
}
_STYLING = frozenset(("class", "style", "align", "bgcolor", "color", "background", "scope", "role"))
# Each is sought in "name=value", in lower case.
_DECLARATIONS = {
    Style.BOLD: r"font(-weight)?\s*:\s*(bold|[6-9]00)",
    Style.ITALIC: r"font(-style)?\s*:\s*italic",
    Style.UNDERLINED: r"text-decoration(-line)?\s*:\s*underline",
    Style.COLOURED: r"^color=|[=;\s]color\s*:",
    Style.FILLED: r"(^bgcolor=|background(-color)?\s*:)(?!\s*(#fff(fff)?\b|white|transp|none))",
    Style.CENTRED: r"(^align=|text-align\s*:\s*)center",
    Style.RIGHT_ALIGNED: r"(^align=|text-align\s*:\s*)right",
    Style.INDENTED: r"(padding-left|margin-left|text-indent)\s*:\s*[1-9]",
    Style.BORDER_TOP: r"border(-top)?\s*:(?!\s*(none|0))",
    Style.BORDER_BOTTOM: r"border(-bottom)?\s*:(?!\s*(none|0))",
    Style.BORDER_LEFT: r"border(-left)?\s*:(?!\s*(none|0))",
    Style.BORDER_RIGHT: r"border(-right)?\s*:(?!\s*(none|0))",
    Style.TH: r"^role=(column|row)header|^scope=",
}
_IN_CLASSES = {
    "bold": Style.BOLD,
    "center": Style.CENTRED,
    "right": Style.RIGHT_ALIGNED,
    **dict.fromkeys(("head", "hdr", "titl", "caption"), Style.CALLED_HEADER),
}
_PATTERNS = [(bit, re.compile(pattern)) for bit, pattern in _DECLARATIONS.items()]
# Rows that differ only in these are stripes, or merely numbered.
_COUNTING = re.compile(r"\d+|odd|even|first|last|alt")
_SIZES = re.compile(r"(?:width|height)\s*:[^;]*;?")
_LONGEST_DECLARATION = 600
_new_cell = partial(tuple.__new__, Cell)  # twice as fast as Cell(...)


def styled_slots(layout: Layout) -> list[list[Cell]]:
    """The table's grid, with each cell's style and look beside its text."""
    return layout.fill(_cells, BLANK)


def _cells(row: SourceRow) -> list[Cell]:
    row_style, row_look = _declared(tuple(row.attributes.items())) if row.attributes else (0, "")
    row_style |= _SECTIONS.get(row.section, 0)
    cells = []
    for text, alt, tags, attributes, _, linked, bold, _, looks, _ in row.cells:
        style, look = _marked_up(tags, tuple(attributes.items()) if attributes else (), looks)
        if linked or bold:
            half = (len(text) - text.count(" ")) / 2
            style |= (Style.LINK if linked > half else 0) | (Style.BOLD if bold > half else 0)
        elif looks and not text and _is_icon(tags, looks):
            style |= Style.IMAGE
        cells.append(_new_cell((text or alt, row_style | style, row_look + look, attributes)))
    return cells


def _is_icon(tags: tuple[str, ...], looks: tuple[str, ...]) -> bool:
    """Whether a cell without text holds an element for the style sheet to draw, such as a tick."""
    return tags[-1] in ("i", "span", "div") and looks[-1].startswith("class=")


@lru_cache(1 << 12)
def _marked_up(
    tags: tuple[str, ...], attributes: tuple[tuple[str, str], ...], inner: tuple[str, ...]
) -> tuple[int, str]:
    style, look = _declared(attributes)
    for tag in tags:
        style |= _TAGS.get(tag, 0)
    for declaration in inner:
        style |= _declaration(declaration[:_LONGEST_DECLARATION])[0]
    if inner:
        look += _declaration(inner[0][:_LONGEST_DECLARATION])[1]
    return style, look


@lru_cache(1 << 10)
def _declared(attributes: tuple[tuple[str, str], ...]) -> tuple[int, str]:
    style, look = 0, ""
    for name, value in attributes:
        if name in _STYLING:
            bits, part = _declaration(f"{name}={value[:_LONGEST_DECLARATION]}")
            style, look = style | bits, look + part
    return style, look


@lru_cache(1 << 12)
def _declaration(text: str) -> tuple[int, str]:
    text = text.lower()
    if text.startswith("class="):
        style = sum({bit for part, bit in _IN_CLASSES.items() if part in text})
        return style, "".join(_COUNTING.sub("", text.removeprefix("class=")).split())
    return sum([bit for bit, pattern in _PATTERNS if pattern.search(text)]), _SIZES.sub("", text)
