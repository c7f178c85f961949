"""The binary workbooks of Excel 2003 and before, through xlrd."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from io import StringIO
from typing import Any

import xlrd

from tablejob.core.style import Style
from tablejob.sheets.area import Area
from tablejob.sheets.readers.cell_formats import SIDES, CellFormat, style_of
from tablejob.sheets.readers.number_formats import built_in_format, number_format
from tablejob.sheets.readers.package import damaged, encrypted
from tablejob.sheets.sheet import Row, Sheet, SheetReaders, text_cell

_ENCRYPTED_XLSX = "EncryptedPackage".encode("utf-16le")
_CENTRED, _RIGHT = (2, 6), 3


def sheets(body: bytes) -> SheetReaders:
    with _refusing(body):
        book = xlrd.open_workbook(
            file_contents=body,
            formatting_info=True,
            on_demand=True,
            ragged_rows=True,
            ignore_workbook_corruption=True,  # a harmless quirk of several programs that export
            logfile=StringIO(),
        )
    reader = _SheetReader(book)
    for number, name in enumerate(book.sheet_names()):
        yield name, partial(reader.read, number)


@contextmanager
def _refusing(body: bytes = b"") -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise
    except Exception as error:  # xlrd meets damage with whatever error comes first
        if "encrypted" in str(error) or _ENCRYPTED_XLSX in body:
            raise encrypted() from None
        known = isinstance(error, xlrd.XLRDError)
        raise damaged(error if known else "its records end early or make no sense") from None


class _SheetReader:
    def __init__(self, book: Any) -> None:
        self._book = book
        self._format = cache(partial(_format, book))

    def read(self, number: int) -> Sheet:
        with _refusing():
            source = self._book.sheet_by_index(number)
        rows = {at: row for at in range(source.nrows) if (row := self._row(source, at))}
        merges = [Area(top, left, end, right) for top, end, left, right in source.merged_cells]
        if self._book.on_demand:
            self._book.unload_sheet(number)
        return Sheet(source.name, rows, merges)

    def _row(self, source: Any, number: int) -> Row:
        row: Row = {}
        values = source.row_values(number)
        for column, kind in enumerate(source.row_types(number)):
            if kind in (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK):
                continue
            format, value = self._format(source.cell_xf_index(number, column)), values[column]
            if kind in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
                row[column] = format.number_cell(value)
                continue
            if kind == xlrd.XL_CELL_BOOLEAN:
                value = "TRUE" if value else "FALSE"
            elif kind == xlrd.XL_CELL_ERROR:
                value = xlrd.error_text_from_code.get(value, "#N/A")
            if cell := text_cell(value, format.style, format.look):
                row[column] = cell
        return row


def _format(book: Any, number: int) -> CellFormat:
    if not 0 <= number < len(book.xf_list):
        return CellFormat(0, "", number_format("General"))
    entry = book.xf_list[number]
    fill = entry.background.fill_pattern and entry.background.pattern_colour_index
    style = style_of(
        (Style.FILLED, fill and book.colour_map.get(fill) not in (None, (255, 255, 255))),
        (Style.CENTRED, entry.alignment.hor_align in _CENTRED),
        (Style.RIGHT_ALIGNED, entry.alignment.hor_align == _RIGHT),
        (Style.INDENTED, entry.alignment.indent_level),
        *((bit, getattr(entry.border, f"{side}_line_style")) for side, bit in SIDES.items()),
    )
    if entry.font_index < len(book.font_list):
        font = book.font_list[entry.font_index]
        style |= style_of(
            (Style.BOLD, font.weight >= 600),
            (Style.ITALIC, font.italic),
            (Style.UNDERLINED, font.underline_type),
            (Style.COLOURED, book.colour_map.get(font.colour_index) not in (None, (0, 0, 0))),
        )
    written = book.format_map.get(entry.format_key)
    code = (written and written.format_str) or built_in_format(entry.format_key)
    look = f"{entry.font_index} {fill} {entry.format_key}"
    return CellFormat(style, look, number_format(code, bool(book.datemode)))
