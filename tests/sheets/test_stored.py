"""What a workbook stores comes out exactly, beside the text that it shows."""

import struct
from decimal import Decimal
from xml.sax.saxutils import quoteattr

import pytest
import xlwt
from hypothesis import given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from tablejob.sheets.readers.plain_values import plain_number
from tests.sheets.making import CASES, excel_xml, ods_of, read, shown, with_part, xls, xlsx, xlsx_of

FORMATTED = [
    ("General", 0.1 + 0.2, "0.3", "0.30000000000000004", ""),
    ("0.0", 0.00001, "0.0", "0.00001", ""),
    ("0", 1e17, "100000000000000000", "100000000000000000", ""),
    ("0%", 0.07, "7%", "7", "%"),
    ("[>1]0%;0.0%", 0.575, "57.5%", "57.5", "%"),
    ('0.0"%"', 25.6, "25.6%", "25.6", "%"),
    ("0.0;[Red]0.0", -11.17, "-11.2", "-11.17", ""),
    ("0.0;[Red]0.0", -0.01, "0.0", "-0.01", ""),
    ('0;"▲"0', -4, "▲4", "-4", ""),
    ("0.00;0.00-", -4, "4.00-", "-4", ""),
    ('"£"0;[Red]"£"0', -4, "-£4", "-4", "£"),
    ("0.00 [$€-407]", 5, "5.00 €", "5", "€"),
    ('0.0,," M"', 2_450_000, "2.5 M", "2450000", ""),
    ('"No. "0" (p)"', 7, "No. 7 (p)", "7", ""),
    ("0.00 USD", 3.5, "3.50 USD", "3.5", "USD"),
    ("DM 0.00", 3.5, "DM 3.50", "3.5", "DM"),
    ("0 kg", 12, "12 kg", "12", "kg"),
    ("0.0 h", 7.5, "7.5 h", "7.5", "h"),
    ("dd/mm/yyyy", 45376, "2024-03-25", "2024-03-25", ""),
    ("dd/mm/yyyy", 45376.5, "2024-03-25", "2024-03-25T12:00:00", ""),
    ("d/m/yy h:mm", 45376, "2024-03-25T00:00:00", "2024-03-25T00:00:00", ""),
    ("d/m/yy h:mm", 45376 + 0.25 / 86400, "2024-03-25T00:00:00", "2024-03-25T00:00:00.25", ""),
    ("dd/mm/yyyy", -3, "-3", "-3", ""),
    ("mm:ss.00", 83.45 / 86400, "00:01:23.45", "", ""),
    ("mm:ss.0", 83.45 / 86400, "00:01:23.45", "", ""),
    ("[ss].000", 90_000.125 / 86400, "25:00:00.125", "", ""),
    ("h:mm", 0.75, "18:00:00", "", ""),
]


def in_xlsx(code, value):
    body = xlsx([[0]], change=lambda sheet: setattr(sheet["A1"], "number_format", code))
    return with_part(
        body, "xl/worksheets/sheet1.xml", lambda part: part.replace("<v>0<", f"<v>{value!r}<")
    )


def in_xls(code, value):
    return xls([], lambda sheet: sheet.write(0, 0, value, xlwt.easyxf(num_format_str=code)))


def in_excel_xml(code, value):
    style = f'<Style ss:ID="a"><NumberFormat ss:Format={quoteattr(code)}/></Style>'
    cell = f'<Cell ss:StyleID="a"><Data ss:Type="Number">{value!r}</Data></Cell>'
    return excel_xml(f"<Row>{cell}</Row>", style)


def first_row(body):
    return [(cell.text, cell.stored, cell.unit) for cell in read(body)[0].rows[0].values()]


@pytest.mark.parametrize("make", [in_xlsx, in_xls, in_excel_xml])
@pytest.mark.parametrize(("code", "value", "text", "stored", "unit"), FORMATTED)
def test_a_format_gives_the_text_and_the_unit_but_not_the_value(
    make, code, value, text, stored, unit
):
    assert first_row(make(code, value)) == [(text, stored, unit)]


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_a_plain_number_is_exact(value):
    assert float(plain_number(value)) == value
    assert Decimal(plain_number(value, is_percent=True)) == Decimal(repr(value)) * 100


@pytest.mark.parametrize(
    ("name", "column", "values", "unit"),
    [
        ("red-negative-a.xlsx", 1, ["-1250", "980", "-75"], ""),
        ("rounded-a.xlsx", 1, ["53.80076", "51.82203", "55.95325"], ""),
        ("rounded-c.ods", 1, ["0.0004", "0.0031", "0.0129"], ""),
        ("scaled-a.xlsx", 1, ["1234567", "987654", "2500400"], ""),
        ("accounting-zero-a.xlsx", 1, ["1234.5", "0", "-20.25"], "$"),
        ("ods-locale-a.ods", 1, ["12480", "1640", "3905"], ""),
        ("format-unit-a.xlsx", 1, ["12.5", "7.5", "140.5"], "kg"),
        ("xml-workbook-a.xls", 2, ["4", "12", "7"], ""),
    ],
)
def test_workbooks_that_were_misread_give_their_values(name, column, values, unit):
    (sheet,) = read((CASES / name).read_bytes())
    cells = [sheet.cell(row, column) for row in (1, 2, 3)]
    assert [(cell.stored, cell.unit) for cell in cells] == [(value, unit) for value in values]


@pytest.mark.parametrize("make", [xlsx, xls])
def test_booleans_are_stored_and_texts_are_not(make):
    assert first_row(make([[True, False, "12"]])) == [
        ("TRUE", "true", ""),
        ("FALSE", "false", ""),
        ("12", "", ""),
    ]


def test_dates_that_xlsx_holds_in_iso_form_are_stored():
    written = ["2024-03-25T00:00:00Z", "1850-01-02T03:04:05.5", "13:05:00", "soon"]
    cells = "".join(f'<c t="d"><v>{each}</v></c>' for each in written)
    assert [
        cell[:2] for cell in first_row(xlsx_of(f"<sheetData><row>{cells}</row></sheetData>"))
    ] == [
        ("2024-03-25", "2024-03-25"),
        ("1850-01-02T03:04:05.5", "1850-01-02T03:04:05.5"),
        ("13:05:00", ""),
        ("soon", ""),
    ]


ODS_STYLES = """
<number:currency-style style:name="euro"><number:number/><number:text> </number:text>
  <number:currency-symbol>€</number:currency-symbol></number:currency-style>
<number:number-style style:name="km"><number:number/><number:text> km</number:text>
  </number:number-style>
<style:style style:name="price" style:family="table-cell" style:data-style-name="euro"/>
<style:style style:name="way" style:family="table-cell" style:data-style-name="km"/>
<style:style style:name="up" style:family="text">
  <style:text-properties style:text-position="33% 58%"/></style:style>
<style:style style:name="down" style:family="text">
  <style:text-properties style:text-position="-33% 58%"/></style:style>"""


def in_ods(attributes, text):
    cell = f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"
    return ods_of(f"<table:table-row>{cell}</table:table-row>", ODS_STYLES)


@pytest.mark.parametrize(
    ("kind", "value", "text", "expected"),
    [
        ("float", 'value="-8.25"', "8,3", ("-8,3", "-8.25", "")),
        ("float", 'value="12" table:style-name="way"', "12 km", ("12 km", "12", "km")),
        ("float", 'value="n/a"', "n/a", ("n/a", "", "")),
        ("percentage", 'value="0.575"', "58 %", ("58 %", "57.5", "%")),
        ("currency", 'value="5" table:style-name="price"', "5 €", ("5 €", "5", "€")),
        ("currency", 'value="5" office:currency="CHF"', "5.00", ("5.00", "5", "CHF")),
        ("time", 'time-value="PT00H01M23.45S"', "01:23,45", ("00:01:23.45", "", "")),
        ("time", 'time-value="PT00H01M23.45S"', "01:23", ("00:01:23", "", "")),
        ("date", 'date-value="2024-03-25"', "25 mars", ("2024-03-25", "2024-03-25", "")),
        (
            "date",
            'date-value="2024-03-25T12:00:00.5"',
            "mars",
            ("2024-03-25", "2024-03-25T12:00:00.5", ""),
        ),
        ("boolean", 'boolean-value="true"', "VRAI", ("TRUE", "true", "")),
    ],
)
def test_ods_gives_its_value_beside_its_text(kind, value, text, expected):
    assert first_row(in_ods(f'office:value-type="{kind}" office:{value}', text)) == [expected]


def raised_in_xlsx(before, raised, after):
    marked = f'<r><rPr><vertAlign val="superscript"/></rPr><t>{raised}</t></r>'
    runs = f"<r><t>{before}</t></r>{marked}<r><t>{after}</t></r>"
    return xlsx_of(f'<sheetData><row><c t="inlineStr"><is>{runs}</is></c></row></sheetData>')


def raised_in_xls(before, raised, after):
    plain, up = xlwt.Font(), xlwt.easyfont("escapement superscript")
    runs = [run for run in [(before, plain), (raised, up), (after, plain)] if run[0]]
    return xls([], lambda sheet: sheet.write_rich_text(0, 0, runs))


def raised_in_ods(before, raised, after):
    lowered = f'<text:span text:style-name="down">{after}</text:span>'
    return in_ods("", f'{before}<text:span text:style-name="up">{raised}</text:span>{lowered}')


def raised_in_excel_xml(before, raised, after):
    text = f"<Font>{before}</Font><Sup><Font>{raised}</Font></Sup>{after}"
    data = f'<ss:Data ss:Type="String" xmlns="http://www.w3.org/TR/REC-html40">{text}</ss:Data>'
    return excel_xml(f"<Row><Cell>{data}</Cell></Row>")


@pytest.mark.parametrize(
    "make", [raised_in_xlsx, raised_in_xls, raised_in_ods, raised_in_excel_xml]
)
@pytest.mark.parametrize(
    ("runs", "text"),
    [
        (("28", "12", ""), "28¹²"),
        (("10", "-3", " m"), "10⁻³ m"),
        (("4.5%", "(2)", ""), "4.5%⁽²⁾"),
        (("", "3", "250"), "³250"),
        (("5 km", "2", ""), "5 km2"),
        (("1", "st", ""), "1st"),
    ],
)
def test_raised_digits_never_run_into_a_number(make, runs, text):
    assert shown(make(*runs)) == [[text]]


def test_footnote_marks_in_a_workbook_that_excel_saved_are_raised():
    rows = shown((CASES / "sheet-sup-a.xlsx").read_bytes())
    assert [row[1] for row in rows[1:]] == ["41¹", "38", "9²", "20"]


def test_escaped_surrogates_in_xlsx_pair_up():
    cell = '<c t="str"><v>_xD83D__xDE00_ _xd83d_ _x005F_x0041_</v></c>'
    assert shown(xlsx_of(f"<sheetData><row>{cell}</row></sheetData>")) == [["😀 \ufffd _x0041_"]]


@pytest.mark.parametrize("count", [0, 1, 1199, 1201, 1 << 30])
def test_an_xls_that_miscounts_its_shared_strings_is_read(count):
    rows = [[f"Crop {number}", f"Åker {number}"] for number in range(600)]
    sound, counts = xls(rows), struct.pack("<ii", 1200, 1200)
    assert sound.count(counts) == 1
    assert shown(sound.replace(counts, struct.pack("<ii", 1200, count))) == rows


@pytest.mark.corpus
def test_real_workbooks_give_the_numbers_that_calamine_reads(data):
    files = sorted((data / "statsheets" / "files").iterdir())[::12]
    pairs = []
    for file in (file for file in files if file.suffix != ".csv"):
        reference = CalamineWorkbook.from_path(file)
        for sheet in read(file.read_bytes()):
            rows = reference.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
            slots = ((y, x, value) for y, row in enumerate(rows) for x, value in enumerate(row))
            pairs += [(v, sheet.cell(y, x)) for y, x, v in slots if type(v) in (int, float)]
    assert len(pairs) > 10_000
    for value, cell in pairs:
        assert value in (float(cell.stored), cell.unit == "%" and float(f"{cell.stored}e-2"))
