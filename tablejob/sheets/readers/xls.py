"""The binary workbooks of Excel 2003 and before, through xlrd."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from io import StringIO
from itertools import pairwise
from typing import Any

import xlrd

from tablejob.core.style import Style
from tablejob.sheets.area import Area
from tablejob.sheets.cell import Cell
from tablejob.sheets.readers.cell_formats import SIDES, CellFormat, style_of
from tablejob.sheets.readers.number_formats import built_in_format, number_format
from tablejob.sheets.readers.package import damaged, encrypted
from tablejob.sheets.readers.rich_text import TextRun, joined_runs
from tablejob.sheets.readers.shared_strings import recounted
from tablejob.sheets.sheet import Row, Sheet, SheetReaders, text_cell

_ENCRYPTED_XLSX = "EncryptedPackage".encode("utf-16le")
_CENTRED, _RIGHT = (2, 6), 3
_RAISED = 1
_NOTHING = (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK)


def sheets(body: bytes) -> SheetReaders:
    with _refusing(body):
        reader = _SheetReader(body)
    for number, name in enumerate(reader.names):
        yield name, partial(reader.read, number)


def _opened(body: bytes) -> Any:
    return xlrd.open_workbook(
        file_contents=body,
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
        ignore_workbook_corruption=True,  # a harmless quirk of several programs that export
        logfile=StringIO(),
    )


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
    def __init__(self, body: bytes) -> None:
        self._recounted_book = cache(lambda: _opened(recounted(body)))
        try:
            self._book = _opened(body)
        except (AssertionError, IndexError, struct.error):  # as when it counts too many strings
            self._book = self._recounted_book()
        self.names: list[str] = self._book.sheet_names()
        self._format = cache(partial(_format, self._book))

    def read(self, number: int) -> Sheet:
        with _refusing():
            try:
                source = self._book.sheet_by_index(number)
            except IndexError:  # as when it counts too few
                self._book = self._recounted_book()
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
            if kind in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
                format = self._format(source.cell_xf_index(number, column))
                row[column] = format.number_cell(values[column])
            elif kind not in _NOTHING and (cell := self._other_cell(source, number, column)):
                row[column] = cell
        return row

    def _other_cell(self, source: Any, row: int, column: int) -> Cell | None:
        kind, value = source.cell_type(row, column), source.cell_value(row, column)
        format_number = source.cell_xf_index(row, column)
        format = self._format(format_number)
        if kind == xlrd.XL_CELL_BOOLEAN:
            return format.boolean_cell(bool(value))
        if kind == xlrd.XL_CELL_ERROR:
            value = xlrd.error_text_from_code.get(value, "#N/A")
        elif changes := source.rich_text_runlist_map.get((row, column)):
            value = joined_runs(_runs(self._book, value, format_number, changes))
        return text_cell(value, format.style, format.look)


def _runs(
    book: Any, text: str, format_number: int, changes: list[tuple[int, int]]
) -> Iterator[TextRun]:
    """`changes` says at which unit of UTF-16 which font begins."""
    first = book.xf_list[format_number].font_index if 0 <= format_number < len(book.xf_list) else 0
    units = text.encode("utf-16le")
    for (start, font), (end, _) in pairwise([(0, first), *sorted(changes), (len(units), 0)]):
        is_raised = font < len(book.font_list) and book.font_list[font].escapement == _RAISED
        yield TextRun(units[2 * start : 2 * end].decode("utf-16le", "replace"), is_raised)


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
