"""The XML workbooks of Excel 2003, which many sites still export as ".xls"."""

from collections.abc import Iterator
from functools import cache

from tablejob.core.style import Style
from tablejob.sheets.area import Area
from tablejob.sheets.cell import Cell
from tablejob.sheets.readers.cell_formats import SIDES, CellFormat, style_of
from tablejob.sheets.readers.number_formats import number_format
from tablejob.sheets.readers.package import Element, attributes, damaged, elements_in, local_name
from tablejob.sheets.readers.rich_text import TextRun, joined_runs
from tablejob.sheets.sheet import Row, Sheet, SheetReaders, text_cell

_NAMED_FORMATS = {
    **dict.fromkeys(["General Number", "Yes/No", "True/False", "On/Off"], "General"),
    **dict.fromkeys(["Long Date", "Medium Date", "Short Date"], "yyyy-mm-dd"),
    **dict.fromkeys(["Long Time", "Medium Time", "Short Time"], "h:mm"),
    **dict.fromkeys(["Currency", "Standard"], "#,##0.00"),
    "General Date": "yyyy-mm-dd h:mm",
    "Euro Currency": "[$€]#,##0.00",
    "Fixed": "0.00",
    "Percent": "0.00%",
    "Scientific": "0.00E+00",
}
_MOST_COLUMNS = 1 << 14


def sheets(body: bytes) -> SheetReaders:
    styles = _NamedFormats()
    builder = _WorksheetBuilder(styles)
    for element in elements_in(body, "Style", "Column", "Row", "Worksheet"):
        kind = local_name(element.tag)
        if kind == "Style":
            styles.add(element)
        elif kind == "Worksheet":
            builder.sheet.name = attributes(element).get("Name", "")
            yield builder.sheet.name, builder.finished
            builder = _WorksheetBuilder(styles)
        elif local_name(element.getparent().tag) == "Table":  # sorts and page breaks have rows too
            (builder.add_row if kind == "Row" else builder.add_columns)(element)


class _NamedFormats:
    def __init__(self) -> None:
        self._properties: dict[str, dict[str, str]] = {}
        self.resolve = cache(self._resolve)

    def add(self, element: Element) -> None:
        own = attributes(element)
        properties = dict(self._properties.get(own.get("Parent", "Default"), {}))
        for part in element.iterdescendants():
            group, values = local_name(part.tag), attributes(part)
            group = values.get("Position", group).lower()
            properties |= {f"{group}.{name}": value for name, value in values.items()}
        self._properties[own.get("ID", "")] = properties

    def _resolve(self, name: str) -> CellFormat:
        found = self._properties.get(name, {})

        def differs(key: str, plain: str) -> bool:
            return found.get(key, plain).lower() not in (plain, "automatic")

        style = style_of(
            (Style.BOLD, differs("font.Bold", "0")),
            (Style.ITALIC, differs("font.Italic", "0")),
            (Style.UNDERLINED, differs("font.Underline", "none")),
            (Style.COLOURED, differs("font.Color", "#000000")),
            (Style.FILLED, differs("interior.Color", "#ffffff")),
            (Style.CENTRED, found.get("alignment.Horizontal", "").startswith("Center")),
            (Style.RIGHT_ALIGNED, found.get("alignment.Horizontal") == "Right"),
            (Style.INDENTED, differs("alignment.Indent", "0")),
            *((bit, differs(f"{side}.LineStyle", "none")) for side, bit in SIDES.items()),
        )
        code = found.get("numberformat.Format", "General")
        seen = ("font.FontName", "font.Size", "font.Bold", "font.Color", "interior.Color")
        look = " ".join([*(found.get(key, "") for key in seen), code])
        return CellFormat(style, look, number_format(_NAMED_FORMATS.get(code, code)))


class _WorksheetBuilder:
    def __init__(self, styles: _NamedFormats) -> None:
        self.sheet = Sheet(None)
        self._styles = styles
        self._column_styles: dict[int, str] = {}
        self._next_row = self._next_column = 0

    def finished(self) -> Sheet:
        return self.sheet

    def add_columns(self, element: Element) -> None:
        own = attributes(element)
        first = _place(own, self._next_column)
        self._next_column = first + 1 + _number(own, "Span")
        if "StyleID" in own:
            columns = range(first, min(self._next_column, _MOST_COLUMNS))
            self._column_styles |= dict.fromkeys(columns, own["StyleID"])

    def add_row(self, element: Element) -> None:
        of_row, next_column = attributes(element), 0
        number = _place(of_row, self._next_row)
        self._next_row = number + 1 + _number(of_row, "Span")
        row: Row = {}
        for slot in element.iterchildren("{*}Cell"):
            own = attributes(slot)
            column = _place(own, next_column)
            height, width = 1 + _number(own, "MergeDown"), 1 + _number(own, "MergeAcross")
            next_column = column + width
            if height * width > 1:
                self.sheet.merges.append(Area(number, column, number + height, next_column))
            name = own.get("StyleID") or of_row.get("StyleID") or self._column_styles.get(column)
            data = slot.find("{*}Data")
            if data is not None and (cell := _cell(data, self._styles.resolve(name or "Default"))):
                row[column] = cell
        if row:
            self.sheet.rows.setdefault(number, {}).update(row)


def _number(own: dict[str, str], name: str) -> int:
    if not 0 <= (number := int(own.get(name) or 0)) < 1 << 24:
        raise damaged(f"{name} is {number}")
    return number


def _place(own: dict[str, str], following: int) -> int:
    return index - 1 if (index := _number(own, "Index")) else following


def _cell(data: Element, format: CellFormat) -> Cell | None:
    text = joined_runs(_runs(data, False)) if len(data) else data.text or ""
    match attributes(data).get("Type"):
        case "Number":
            return format.written_number_cell(text)
        case "DateTime":
            return format.written_moment_cell(text.strip())
        case "Boolean":
            return format.boolean_cell(text.strip().lower() in ("1", "true"))
    return text_cell(text, format.style, format.look)


def _runs(element: Element, is_raised: bool) -> Iterator[TextRun]:
    yield TextRun(element.text or "", is_raised)
    for child in element:
        yield from _runs(child, is_raised or local_name(child.tag) == "Sup")
        yield TextRun(child.tail or "", is_raised)
