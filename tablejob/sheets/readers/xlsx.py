"""Office Open XML workbooks, streamed row by row.

Not openpyxl's reader: it builds an object for each empty cell and each slot of a merged one, and
its streaming mode gives no merged cells.
"""

import posixpath
import re
from functools import lru_cache, partial
from urllib.parse import unquote

from tablejob.errors import Refused
from tablejob.sheets.area import Area, column_number
from tablejob.sheets.cell import Cell
from tablejob.sheets.readers.package import Element, Package, attributes, damaged, local_name
from tablejob.sheets.readers.rich_text import TextRun, joined_runs
from tablejob.sheets.readers.xlsx_styles import Formats
from tablejob.sheets.sheet import Row, Sheet, SheetReaders, text_cell

_ESCAPED = re.compile(r"_x([0-9A-F]{4})_", re.IGNORECASE)
_RAISED = "{*}rPr/{*}vertAlign[@val='superscript']"
_REMEMBERED_CELLS = 1 << 12
_TRUE = ("1", "true")


def sheets(package: Package) -> SheetReaders:
    main = _first(_relations(package, ""), "officeDocument") or "xl/workbook.xml"
    if main.endswith(".bin"):
        raise Refused("unsupported", "This is a binary xlsb workbook; save it as xlsx.")
    workbook, related = package.tree(main), _relations(package, main)
    if local_name(workbook.tag) != "workbook":
        raise Refused("unsupported", "This Office document is no workbook.")
    epochs = (item.get("date1904") for item in workbook.iterfind("{*}workbookPr"))
    styles, strings = _first(related, "styles"), _first(related, "sharedStrings")
    reader = _SheetReader(
        package,
        [_unescaped(_text(item)) for item in package.elements(strings, "si")]
        if strings in package
        else [],
        Formats(package.tree(styles) if styles in package else None, next(epochs, 0) in _TRUE),
    )
    for entry in map(attributes, workbook.iterfind("{*}sheets/{*}sheet")):
        if not entry.get("id"):  # a module of macros
            continue
        kind, part = related.get(entry["id"], ("worksheet", entry["id"]))
        if kind == "worksheet":
            name = _unescaped(entry.get("name", ""))
            yield name, partial(reader.read, name, part)


class _SheetReader:
    def __init__(self, package: Package, strings: list[str], formats: Formats) -> None:
        self._package = package
        self._strings = strings
        self._formats = formats
        self._cell = lru_cache(_REMEMBERED_CELLS)(self._new_cell)

    def read(self, name: str, part: str) -> Sheet:
        sheet, number = Sheet(name), 0
        for element in self._package.elements(part, "row", "mergeCell"):
            if element.tag.endswith("mergeCell"):
                sheet.merges.append(Area.parse(element.get("ref", "")))
            elif element.getparent().tag.endswith("sheetData"):  # anchors of controls have rows too
                number = int(element.get("r") or number + 1)
                if not 0 < number < 1 << 31:
                    raise damaged(f"it has a row {number}")
                if row := self._row(element):
                    sheet.rows.setdefault(number - 1, {}).update(row)
        return sheet

    def _row(self, element: Element) -> Row:
        row: Row = {}
        column = -1
        for slot in element:
            place = slot.get("r")
            column = column_number(place.rstrip("0123456789")) if place else column + 1
            if len(slot):
                kind, last = slot.get("t"), slot[-1]
                value = last.text if last.tag[-1] == "v" else _stored(slot)
                if value and (cell := self._cell(value, kind, slot.get("s"))):
                    row[column] = cell
        return row

    def _new_cell(self, value: str, kind: str | None, format_number: str | None) -> Cell | None:
        format = self._formats[format_number]
        if kind is None or kind == "n":
            return format.written_number_cell(_unescaped(value))
        if kind == "s":
            if not 0 <= (index := int(value)) < len(self._strings):
                raise damaged("a cell refers to a text that is missing")
            return text_cell(self._strings[index], format.style, format.look)
        if kind == "d":
            return format.written_moment_cell(value)
        if kind == "b":
            return format.boolean_cell(value in _TRUE)
        return text_cell(_unescaped(value), format.style, format.look)


def _stored(slot: Element) -> str | None:
    """An inline text or the value; a formula that was never worked out has neither."""
    inline = next(slot.iterchildren("{*}is"), None)
    return slot.findtext("{*}v") if inline is None else _text(inline)


def _text(item: Element) -> str:
    """The runs of a string, without the reading aids that Japanese text carries."""
    if len(item) == 1 and (only := item[0]).tag[-1] == "t":
        return only.text or ""
    parents = ((text, text.getparent()) for text in item.iter("{*}t"))
    return joined_runs(
        TextRun(text.text or "", run.find(_RAISED) is not None)
        for text, run in parents
        if not run.tag.endswith("rPh")
    )


def _unescaped(text: str) -> str:
    if "_x" not in text:
        return text
    units = _ESCAPED.sub(lambda match: chr(int(match[1], 16)), text)  # of UTF-16, so some pair up
    return units.encode("utf-16le", "surrogatepass").decode("utf-16le", "replace")


def _relations(package: Package, part: str) -> dict[str, tuple[str, str]]:
    """By their ids, the kind and the name of the parts that `part` refers to."""
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    return {
        link.get("Id"): (
            link.get("Type", "").rpartition("/")[2],
            posixpath.normpath(posixpath.join(folder, unquote(link.get("Target", "")))),
        )
        for link in (package.tree(listing) if listing in package else ())
    }


def _first(relations: dict[str, tuple[str, str]], wanted: str) -> str:
    return next((part for kind, part in relations.values() if kind == wanted), "")
