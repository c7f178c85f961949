"""Workbooks of every format for tests, and what tablejob reads from them."""

import zipfile
from io import BytesIO
from pathlib import Path
from xml.sax.saxutils import escape

import openpyxl
import xlwt

from tablejob.core.document import Document
from tablejob.settings import Settings
from tablejob.sheets.readers import read_sheets
from tablejob.sheets.sheet import Sheet, text_cell

CASES = Path(__file__).parent / "cases"
HARVEST = [
    ["Crop", "Field", "Tonnes", "Share"],
    ["Barley", "North", 410, 41.5],
    ["Wheat", "South", 385, 38.25],
    ["Oats", "River", 120, 12.5],
    ["Rye", "Hill", 85, 7.75],
]
STAFF = [
    ["Name", "Age", "Hours"],
    ["Ada Quill", 34, 38],
    ["Ben Marsh", 51, 20],
    ["Cora Finch", 28, 40],
]
REPORT = [["Table 1. Harvest by crop"], [], *HARVEST, [], ["Source: the farm's own books."]]

_ODS_NAMESPACES = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for prefix, name in [(n, n) for n in ("office", "table", "text", "style")]
    + [("fo", "xsl-fo-compatible"), ("number", "datastyle")]
)


def texts(rows):
    return [[str(value) for value in row] for row in rows]


def beside(left, right, gap=1):
    width = max(map(len, left)) + gap
    height = max(len(left), len(right))
    left, right = (rows + [[]] * (height - len(rows)) for rows in (left, right))
    return [a + [None] * (width - len(a)) + b for a, b in zip(left, right, strict=True)]


def _filled(rows):
    return (
        (y, x, value)
        for y, row in enumerate(rows)
        for x, value in enumerate(row)
        if value is not None
    )


def sheet_of(rows):
    sheet = Sheet("Farm")
    for y, x, value in _filled(rows):
        sheet.rows.setdefault(y, {})[x] = text_cell(str(value))
    return sheet


def saved(book):
    out = BytesIO()
    book.save(out)
    return out.getvalue()


def xlsx(*sheets, change=None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet(f"Farm {number + 1}" if number else "Farm")
        for y, x, value in _filled(rows):
            sheet.cell(y + 1, x + 1, value)
    if change:
        change(book.worksheets[0])
    return saved(book)


def xls(rows, change=None):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Farm")
    for y, x, value in _filled(rows):
        sheet.write(y, x, value)
    if change:
        change(sheet)
    return saved(book)


def ods(rows):
    def cell(value):
        if value is None:
            return "<table:table-cell/>"
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        text = f"<text:p>{escape(str(value))}</text:p>"
        return f"<table:table-cell office:value-type={kind}>{text}</table:table-cell>"

    lines = ("".join(map(cell, row or [None])) for row in rows)
    return ods_of("".join(f"<table:table-row>{line}</table:table-row>" for line in lines))


def ods_of(rows, styles="", **more):
    content = (
        f"<office:document-content {_ODS_NAMESPACES}>"
        f"<office:automatic-styles>{styles}</office:automatic-styles><office:body>"
        f'<office:spreadsheet><table:table table:name="Farm">{rows}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "content.xml": content, **more})


def flat_ods(rows):
    content = zipfile.ZipFile(BytesIO(ods(rows))).read("content.xml")
    return b'<?xml version="1.0"?>' + content.replace(b"document-content", b"document")


def excel_xml(rows, styles=""):
    """A workbook of Excel 2003 whose one sheet holds this markup."""
    namespace = "urn:schemas-microsoft-com:office:spreadsheet"
    return (
        f'<?xml version="1.0"?><Workbook xmlns="{namespace}" xmlns:ss="{namespace}">'
        f'<Styles>{styles}</Styles><Worksheet ss:Name="Farm"><Table>{rows}</Table></Worksheet>'
        "</Workbook>"
    ).encode()


def delimited(rows, separator=","):
    lines = (separator.join("" if value is None else str(value) for value in row) for row in rows)
    return "".join(f"{line}\n" for line in lines).encode()


def zipped(parts):
    out = BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as package:
        for name, content in parts.items():
            package.writestr(name, content, zipfile.ZIP_STORED if name == "mimetype" else None)
    return out.getvalue()


def with_part(body, name, change):
    with zipfile.ZipFile(BytesIO(body)) as package:
        parts = {each: package.read(each) for each in package.namelist()}
    return zipped({**parts, name: change(parts[name].decode())})


def xlsx_of(rows, prologue=""):
    """A workbook whose sheet holds exactly this markup."""
    namespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    markup = f'{prologue}<worksheet xmlns="{namespace}">{rows}</worksheet>'
    return with_part(xlsx([["x"]]), "xl/worksheets/sheet1.xml", lambda _: markup)


def read(body, **changes):
    return list(read_sheets(Document(body, is_workbook=True), Settings(**changes)))


def shown(body):
    """The texts of the first sheet, by row."""
    rows = read(body)[0].rows
    return [
        [rows[y][x].text if x in rows[y] else "" for x in range(max(rows[y]) + 1)]
        if y in rows
        else []
        for y in range(max(rows, default=-1) + 1)
    ]


FORMATS = {"xlsx": xlsx, "xls": xls, "ods": ods, "csv": delimited}
