"""OpenDocument workbooks. They store the text that a cell shows, and a run of equal cells once."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from tablejob.core.grid import check_slots
from tablejob.core.style import Style
from tablejob.errors import Refused
from tablejob.sheets.area import Area
from tablejob.sheets.cell import Cell
from tablejob.sheets.readers.number_formats import general, number_format
from tablejob.sheets.readers.ods_styles import Styles
from tablejob.sheets.readers.package import Element, Package, encrypted, local_name
from tablejob.sheets.sheet import Row, Sheet, SheetReaders, text_cell

_OFFICE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "table", "text")
)
_PARAGRAPHS = (f"{_TEXT}p", f"{_TEXT}h")
_SPACES = {f"{_TEXT}s": "  ", f"{_TEXT}tab": " ", f"{_TEXT}line-break": " "}
_MANIFEST = "META-INF/manifest.xml"
_DURATION = re.compile(r"(-?)P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?")


def sheets(package: Package, max_slots: int) -> SheetReaders:
    if _MANIFEST in package and package.tree(_MANIFEST).find(".//{*}encryption-data") is not None:
        raise encrypted()
    styles = Styles()
    for element in package.elements("styles.xml", "style") if "styles.xml" in package else ():
        styles.add(element)
    builder = _SheetBuilder(styles, max_slots)
    for element in package.elements("content.xml", "style", "table-column", "table-row", "table"):
        kind = local_name(element.tag)
        if kind == "style":
            styles.add(element)
        elif _is_in_drawing(element):
            continue
        elif kind == "table-row":
            builder.add_rows(element)
        elif kind == "table-column":
            builder.add_columns(element)
        else:
            builder.sheet.name = element.get(f"{_TABLE}name", "")
            yield builder.sheet.name, builder.finished
            builder = _SheetBuilder(styles, max_slots)


def _is_in_drawing(element: Element) -> bool:
    return next(element.iterancestors("{*}frame", "{*}dde-link"), None) is not None


class _SheetBuilder:
    def __init__(self, styles: Styles, max_slots: int) -> None:
        self.sheet = Sheet(None)
        self._styles = styles
        self._max_slots = max_slots
        self._slots = self._next_row = 0
        self._column_ends: list[int] = []
        self._column_styles: list[str | None] = []

    def finished(self) -> Sheet:
        check_slots(self._slots, self._max_slots)
        return self.sheet

    def add_columns(self, element: Element) -> None:
        start = self._column_ends[-1] if self._column_ends else 0
        self._column_ends.append(start + _count(element, "number-columns-repeated"))
        self._column_styles.append(element.get(f"{_TABLE}default-cell-style-name"))

    def add_rows(self, element: Element) -> None:
        numbers = range(self._next_row, self._next_row + _count(element, "number-rows-repeated"))
        self._next_row = numbers.stop
        row: Row = {}
        for columns, slot in _filled_slots(element):
            if not (cell := _cell(slot, *self._styles.resolve(self._style_name(slot, columns)))):
                continue
            self._slots += len(numbers) * len(columns)
            if self._slots > self._max_slots:
                return
            for column in columns:
                row[column] = cell
            height, width = (_count(slot, f"number-{way}-spanned") for way in ("rows", "columns"))
            if height * width > 1:
                first = Area(0, 0, height, width)
                self.sheet.merges += [first.moved(down, at) for down in numbers for at in columns]
        if row:
            self.sheet.rows.update(dict.fromkeys(numbers, row))

    def _style_name(self, slot: Element, columns: range) -> str | None:
        if name := slot.get(f"{_TABLE}style-name"):
            return str(name)
        run = bisect_right(self._column_ends, columns.start)
        return self._column_styles[run] if run < len(self._column_styles) else None


def _filled_slots(row: Element) -> Iterator[tuple[range, Element]]:
    end = 0
    for slot in row:
        start, end = end, end + _count(slot, "number-columns-repeated")
        if (len(slot) or slot.get(f"{_OFFICE}value-type")) and slot.tag == f"{_TABLE}table-cell":
            yield range(start, end), slot


def _count(element: Element, name: str) -> int:
    written = element.get(_TABLE + name)
    if written and not 0 <= int(written) < 1 << 31:
        raise Refused("bad-workbook", f"The workbook is damaged: {name} is {written[:20]}.")
    return int(written) if written else 1


def _cell(slot: Element, style: int, look: str) -> Cell | None:
    text = " ".join([_text(child) for child in slot if child.tag in _PARAGRAPHS])
    kind = slot.get(f"{_OFFICE}value-type")
    if kind in ("float", "percentage", "currency"):
        stored = slot.get(f"{_OFFICE}value")
        # A column that was too narrow shows ###, and programs that export write the bare value.
        if stored and (text == stored or not text.strip("#")):
            is_share = kind == "percentage"
            text = f"{general(float(stored) * 100)}%" if is_share else general(float(stored))
        return text_cell(text.strip(), style | Style.STORED_NUMBER, look)
    if kind == "date" and (stored := slot.get(f"{_OFFICE}date-value")):
        moment = stored.partition(".")[0]
        shows_time = ":" in text or not (text or moment.endswith("T00:00:00"))
        return Cell(moment if shows_time else moment[:10], style | Style.STORED_DATE, look)
    if kind == "time" and (match := _DURATION.fullmatch(slot.get(f"{_OFFICE}time-value", ""))):
        days, hours, minutes, seconds = (float(part or 0) for part in match.groups()[1:])
        length = days + (hours + (minutes + seconds / 60) / 60) / 24
        return Cell(match[1] + number_format("[h]").show(length), style | Style.STORED_DATE, look)
    if kind == "boolean":
        text = slot.get(f"{_OFFICE}boolean-value", text).upper()
    return text_cell(text or slot.get(f"{_OFFICE}string-value", ""), style, look)


def _text(element: Element) -> str:
    text = element.text or ""
    for child in element:
        is_text = child.tag.startswith(_TEXT) and child.tag != f"{_TEXT}ruby-text"
        text += (_SPACES.get(child.tag) or _text(child) if is_text else "") + (child.tail or "")
    return str(text)
