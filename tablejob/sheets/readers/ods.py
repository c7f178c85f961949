"""OpenDocument workbooks, zipped or flat. They store a run of equal cells once."""

from bisect import bisect_right
from collections.abc import Iterator

from tablejob.core.grid import check_slots
from tablejob.errors import Refused
from tablejob.sheets.area import Area
from tablejob.sheets.readers import ods_styles
from tablejob.sheets.readers.ods_cells import OFFICE, TABLE, cell_in
from tablejob.sheets.readers.ods_styles import Styles
from tablejob.sheets.readers.package import Element, Package, elements_in, encrypted, local_name
from tablejob.sheets.sheet import Row, Sheet, SheetReaders

_MANIFEST = "META-INF/manifest.xml"
_TAGS = (*ods_styles.TAGS, "table-column", "table-row", "table")


def sheets(package: Package, max_slots: int) -> SheetReaders:
    if _MANIFEST in package and package.tree(_MANIFEST).find(".//{*}encryption-data") is not None:
        raise encrypted()
    styles = Styles()
    if "styles.xml" in package:
        for element in package.elements("styles.xml", *ods_styles.TAGS):
            styles.add(element)
    yield from _sheets_in(package.elements("content.xml", *_TAGS), styles, max_slots)


def flat_sheets(body: bytes, max_slots: int) -> SheetReaders:
    return _sheets_in(elements_in(body, *_TAGS), Styles(), max_slots)


def _sheets_in(elements: Iterator[Element], styles: Styles, max_slots: int) -> SheetReaders:
    builder = _SheetBuilder(styles, max_slots)
    for element in elements:
        kind = local_name(element.tag)
        if kind in ods_styles.TAGS:
            styles.add(element)
        elif _is_in_drawing(element):
            continue
        elif kind == "table-row":
            builder.add_rows(element)
        elif kind == "table-column":
            builder.add_columns(element)
        else:
            builder.sheet.name = element.get(f"{TABLE}name", "")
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
        self._column_styles.append(element.get(f"{TABLE}default-cell-style-name"))

    def add_rows(self, element: Element) -> None:
        numbers = range(self._next_row, self._next_row + _count(element, "number-rows-repeated"))
        self._next_row = numbers.stop
        row: Row = {}
        for columns, slot in _filled_slots(element):
            style = self._styles.resolve(self._style_name(slot, columns))
            if not (cell := cell_in(slot, style, self._styles)):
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
        if name := slot.get(f"{TABLE}style-name"):
            return str(name)
        run = bisect_right(self._column_ends, columns.start)
        return self._column_styles[run] if run < len(self._column_styles) else None


def _filled_slots(row: Element) -> Iterator[tuple[range, Element]]:
    end = 0
    for slot in row:
        start, end = end, end + _count(slot, "number-columns-repeated")
        if (len(slot) or slot.get(f"{OFFICE}value-type")) and slot.tag == f"{TABLE}table-cell":
            yield range(start, end), slot


def _count(element: Element, name: str) -> int:
    written = element.get(TABLE + name)
    if written and not 0 <= int(written) < 1 << 31:
        raise Refused("bad-workbook", f"The workbook is damaged: {name} is {written[:20]}.")
    return int(written) if written else 1
