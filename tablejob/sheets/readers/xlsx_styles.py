"""The style sheet of an xlsx workbook. Some hold thousands of formats, so each is read on use."""

from tablejob.core.style import Style
from tablejob.sheets.readers.cell_formats import SIDES, CellFormat, style_of
from tablejob.sheets.readers.number_formats import built_in_format, number_format
from tablejob.sheets.readers.package import Element, local_name

_OFF = ("0", "false", "none")
_BLACK = {("rgb", "000000"), ("theme", "1"), ("indexed", "8"), ("indexed", "64"), ("auto", "1")}
_WHITE = {("rgb", "FFFFFF"), ("theme", "0"), ("indexed", "9"), ("indexed", "65")}


class Formats(dict[str | None, CellFormat]):
    """The format for each value of a cell's attribute `s`. An unknown one is the plain format."""

    def __init__(self, root: Element | None, from_1904: bool) -> None:
        self._lists = {} if root is None else {local_name(part.tag): list(part) for part in root}
        codes = self._lists.get("numFmts", ())
        self._codes = {code.get("numFmtId"): code.get("formatCode", "") for code in codes}
        self._from_1904 = from_1904

    def __missing__(self, number: str | None) -> CellFormat:
        entry = self._entry("cellXfs", number)
        used = {} if entry is None else entry.attrib
        code_number = used.get("numFmtId", "0")
        code = self._codes.get(code_number) or built_in_format(int(code_number))
        style = (
            _font(_children(self._entry("fonts", used.get("fontId"))))
            | _fill(_children(self._entry("fills", used.get("fillId"))))
            | _borders(_children(self._entry("borders", used.get("borderId"))))
            | _alignment(_children(entry).get("alignment", {}))
        )
        look = f"{used.get('fontId')} {used.get('fillId')} {code_number}"
        self[number] = CellFormat(style, look, number_format(code, self._from_1904))
        return self[number]

    def _entry(self, kind: str, number: str | None) -> Element | None:
        entries, index = self._lists.get(kind, []), int(number or 0)
        return entries[index] if 0 <= index < len(entries) else None


def _children(element: Element | None) -> dict[str, Element]:
    return {} if element is None else {local_name(child.tag): child for child in element}


def _font(font: dict[str, Element]) -> int:
    def has(name: str) -> bool:
        return name in font and font[name].get("val") not in _OFF

    return style_of(
        (Style.BOLD, has("b")),
        (Style.ITALIC, has("i")),
        (Style.UNDERLINED, has("u")),
        (Style.COLOURED, _differs(font.get("color"), _BLACK)),
    )


def _fill(fill: dict[str, Element]) -> int:
    pattern = fill.get("patternFill")
    is_painted = pattern is not None and pattern.get("patternType", "none") != "none"
    is_coloured = is_painted and _differs(_children(pattern).get("fgColor"), _WHITE)
    return style_of((Style.FILLED, is_coloured or "gradientFill" in fill))


def _borders(sides: dict[str, Element]) -> int:
    drawn = (name for name, side in sides.items() if side.get("style", "none") != "none")
    return sum(SIDES.get(name, 0) for name in drawn)


def _alignment(alignment: Element) -> int:
    return style_of(
        (Style.CENTRED, alignment.get("horizontal") in ("center", "centerContinuous")),
        (Style.RIGHT_ALIGNED, alignment.get("horizontal") == "right"),
        (Style.INDENTED, alignment.get("indent", "0") != "0"),
    )


def _differs(colour: Element | None, plain: set[tuple[str, str]]) -> bool:
    if colour is None:
        return False
    values = ((name, value[-6:].upper()) for name, value in colour.items())
    return plain.isdisjoint(values) or float(colour.get("tint", 0)) != 0
