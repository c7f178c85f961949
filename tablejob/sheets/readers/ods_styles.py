"""The cell styles of an OpenDocument workbook."""

from functools import cache

from tablejob.core.style import Style
from tablejob.sheets.readers.cell_formats import SIDES, style_of
from tablejob.sheets.readers.package import Element, attributes

_MOST_ANCESTORS = 16


class Styles:
    """`resolve` gives the style bits and the look of a style, by its name."""

    def __init__(self) -> None:
        self._properties: dict[str, dict[str, str]] = {}
        self.resolve = cache(self._resolve)

    def add(self, element: Element) -> None:
        properties = attributes(element)
        if properties.get("family") == "table-cell":
            for group in element:
                properties = attributes(group) | properties
            self._properties[properties.get("name", "")] = properties

    def _resolve(self, name: str | None) -> tuple[int, str]:
        found: dict[str, str] = {}
        for _ in range(_MOST_ANCESTORS):
            own = self._properties.get(name or "", {})
            found, name = own | found, own.get("parent-style-name")
        seen = ("font-name", "font-size", "font-weight", "color", "background-color")
        return _bits(found), " ".join(found.get(key, "") for key in (*seen, "data-style-name"))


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
