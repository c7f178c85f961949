"""The cell styles of an OpenDocument workbook."""

import re
from functools import cache
from typing import NamedTuple

from tablejob.core.style import Style
from tablejob.sheets.readers.cell_formats import SIDES, style_of
from tablejob.sheets.readers.package import Element, attributes, local_name
from tablejob.sheets.readers.plain_values import unit_in

TAGS = ("style", "number-style", "currency-style")
_MOST_ANCESTORS = 16
_ABOVE_THE_LINE = re.compile(r"super|\+?[1-9]")


class CellStyle(NamedTuple):
    bits: int
    look: str
    unit: str


class Styles:
    """`resolve` gives a cell's style by its name; `raised` names the styles of superscripts."""

    def __init__(self) -> None:
        self._properties: dict[str, dict[str, str]] = {}
        self._units: dict[str, str] = {}
        self.raised: set[str] = set()
        self.resolve = cache(self._resolve)

    def add(self, element: Element) -> None:
        properties = attributes(element)
        name = properties.get("name", "")
        for group in element:
            properties = attributes(group) | properties
        if local_name(element.tag) != "style":
            self._units[name] = _unit(element)
        elif properties.get("family") == "table-cell":
            self._properties[name] = properties
        elif _ABOVE_THE_LINE.match(properties.get("text-position", "")):
            self.raised.add(name)

    def _resolve(self, name: str | None) -> CellStyle:
        found: dict[str, str] = {}
        for _ in range(_MOST_ANCESTORS):
            own = self._properties.get(name or "", {})
            found, name = own | found, own.get("parent-style-name")
        seen = ("font-name", "font-size", "font-weight", "color", "background-color")
        look = " ".join(found.get(key, "") for key in (*seen, "data-style-name"))
        return CellStyle(_bits(found), look, self._units.get(found.get("data-style-name", ""), ""))


def _unit(number_style: Element) -> str:
    if symbol := number_style.findtext("{*}currency-symbol", "").strip():
        return str(symbol)
    if (digits := number_style.find("{*}number")) is None:
        return ""
    before, after = (
        [text.text or "" for text in digits.itersiblings("{*}text", preceding=preceding)]
        for preceding in (True, False)
    )
    is_scaled = attributes(digits).get("display-factor", "1") != "1"
    return unit_in("".join(reversed(before)), "" if is_scaled else "".join(after))


def _bits(properties: dict[str, str]) -> int:
    def differs(name: str, *plain: str) -> bool:
        return properties.get(name, plain[0]).lower() not in plain

    borders = properties.get("border", "none")
    return style_of(
        (Style.BOLD, differs("font-weight", "normal", "400")),
        (Style.ITALIC, differs("font-style", "normal")),
        (Style.UNDERLINED, differs("text-underline-style", "none")),
        (Style.COLOURED, differs("color", "#000000")),
        (Style.FILLED, differs("background-color", "transparent", "#ffffff")),
        (Style.CENTRED, properties.get("text-align") == "center"),
        (Style.RIGHT_ALIGNED, properties.get("text-align") in ("end", "right")),
        (Style.INDENTED, properties.get("margin-left", "").strip("0.cminpt")),
        *(
            (bit, properties.get(f"border-{side}", borders) != "none")
            for side, bit in SIDES.items()
        ),
    )
