import struct
from datetime import date, datetime
from random import Random

import pytest
import xlwt
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side

from tablejob.core.style import Style
from tablejob.errors import Refused
from tablejob.sheets.area import Area
from tablejob.sheets.readers import UnreadSheet
from tests.sheets.making import (
    FORMATS,
    HARVEST,
    REPORT,
    STAFF,
    ods_of,
    read,
    shown,
    texts,
    with_part,
    xls,
    xlsx,
    xlsx_of,
    zipped,
)

HEADER_STYLE = Style.BOLD | Style.FILLED | Style.CENTRED | Style.BORDER_BOTTOM


def refusal(body, **changes):
    """Of the workbook or of its first sheet."""
    try:
        return read(body, **changes)[0].error
    except Refused as error:
        return error


@pytest.mark.parametrize("make", FORMATS.values(), ids=FORMATS)
def test_every_format_gives_the_same_cells(make):
    assert shown(make(REPORT)) == texts(REPORT)


def test_xlsx_values_read_as_the_user_sees_them():
    def formats(sheet):
        sheet["A1"].number_format, sheet["B1"].number_format = "00000", "0.0%"

    row = [417, 0.256, date(2024, 3, 4), datetime(2024, 3, 4, 5, 6), 0.1 + 0.2, True, " a\n b "]
    assert shown(xlsx([row], change=formats)) == [
        ["00417", "25.6%", "2024-03-04", "2024-03-04T05:06:00", "0.3", "TRUE", "a b"]
    ]


def test_xlsx_styles_and_merges_are_read():
    def dress(sheet):
        sheet["A1"].font, sheet["A1"].fill = Font(bold=True), PatternFill("solid", fgColor="CCDDEE")
        sheet["A1"].alignment, sheet["A1"].border = Alignment("center"), Border(bottom=Side("thin"))
        sheet.merge_cells("A1:B1")

    [sheet] = read(xlsx(HARVEST, change=dress))
    assert sheet.merges == [Area.parse("A1:B1")]
    assert [sheet.cell(0, 0).style, sheet.cell(1, 0).style] == [HEADER_STYLE, 0]
    assert sheet.cell(1, 2).style == Style.STORED_NUMBER


def test_xls_values_styles_and_merges_are_read():
    def dress(sheet):
        look = "font: bold on; pattern: pattern solid, fore_colour yellow; align: horiz center"
        sheet.write_merge(0, 0, 0, 1, "Crop", xlwt.easyxf(f"{look}; borders: bottom thin"))
        sheet.write(1, 0, date(2024, 3, 4), xlwt.easyxf(num_format_str="D.M.YYYY"))
        sheet.write(1, 1, 417, xlwt.easyxf(num_format_str="00000"))
        sheet.write(1, 2, False)

    body = xls([], dress)
    assert shown(body) == [["Crop"], ["2024-03-04", "00417", "FALSE"]]
    assert (read(body)[0].cell(0, 0).style, read(body)[0].merges) == (HEADER_STYLE, [(0, 0, 1, 2)])


def test_ods_values_styles_and_merges_are_read():
    styles = """<style:style style:name="h" style:family="table-cell">
      <style:table-cell-properties fo:background-color="#ccddee" fo:border-bottom="1pt solid"/>
      <style:paragraph-properties fo:text-align="center"/>
      <style:text-properties fo:font-weight="bold"/></style:style>"""
    row = """<table:table-row>
      <table:table-cell table:style-name="h" table:number-columns-spanned="2">
        <office:annotation><text:p>A comment</text:p></office:annotation>
        <text:p>Old<text:s/><text:span>crop</text:span></text:p><text:p>names</text:p>
      </table:table-cell><table:covered-table-cell/>
      <table:table-cell office:value-type="date" office:date-value="2024-03-04">
        <text:p>4 mars</text:p></table:table-cell>
      <table:table-cell office:value-type="percentage" office:value="0.07"/>
      <table:table-cell office:value-type="time" office:time-value="PT13H05M00S"/>
      <table:table-cell office:value-type="float" office:value="3"
        table:number-columns-repeated="2"><text:p>###</text:p></table:table-cell></table:table-row>"""
    body = ods_of(row, styles)
    assert shown(body) == [["Old crop names", "", "2024-03-04", "7%", "13:05:00", "3", "3"]]
    assert (read(body)[0].cell(0, 0).style, read(body)[0].merges) == (HEADER_STYLE, [(0, 0, 1, 2)])


def test_a_formula_gives_its_stored_value_and_is_never_worked_out():
    cells = '<c><f>1+1</f><v>7</v></c><c><f>2+2</f></c><c t="str"><f>A1</f><v>a_x000D_b</v></c>'
    cells += '<c t="e"><f>1/0</f><v>#DIV/0!</v></c>'
    body = xlsx_of(f"<sheetData><row>{cells}</row></sheetData>")
    assert shown(body) == [["7", "", "a b", "#DIV/0!"]]


def test_rich_text_is_joined_without_its_reading_aids():
    text = "<is><r><t>東</t></r><r><t>京</t></r><rPh><t>トウキョウ</t></rPh></is>"
    body = xlsx_of(f'<sheetData><row><c t="inlineStr">{text}</c></row></sheetData>')
    assert shown(body) == [["東京"]]


def test_a_sheet_holds_what_it_fills_and_not_what_it_claims():
    rows = '<row r="1"><c r="A1"><v>1</v></c></row><row r="1048576"><c r="XFD1048576"/></row>'
    huge = xlsx_of(f'<dimension ref="A1:XFD1048576"/><sheetData>{rows}</sheetData>')
    empty = '<table:table-cell table:number-columns-repeated="16384"/>'
    padded = ods_of(
        "<table:table-row><table:table-cell><text:p>1</text:p></table:table-cell></table:table-row>"
        f'<table:table-row table:number-rows-repeated="1048575">{empty}</table:table-row>'
    )
    assert shown(huge) == shown(padded) == [["1"]]


def test_repeats_in_ods_are_counted_before_they_are_built():
    cell = '<table:table-cell table:number-columns-repeated="16384"><text:p>x</text:p>'
    row = f'<table:table-row table:number-rows-repeated="1048576">{cell}</table:table-cell>'
    assert refusal(ods_of(f"{row}</table:table-row>")).reason == "too-many-slots"


def test_parts_past_the_limit_are_not_inflated():
    error = refusal(xlsx(HARVEST), max_workbook_bytes=2000)
    assert (error.reason, "2,000 bytes" in error.detail) == ("too-large", True)


def test_entities_are_refused_and_never_resolved(tmp_path):
    (tmp_path / "other.txt").write_text("Not for the corpus")
    prologue = f'<!DOCTYPE worksheet [<!ENTITY e SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    body = xlsx_of('<sheetData><row><c t="str"><v>&e;</v></c></row></sheetData>', prologue)
    assert "declares entities" in refusal(body).detail


@pytest.mark.parametrize("name", ["xlsx", "xls", "ods"])
def test_a_cut_off_workbook_is_called_so(name):
    body = FORMATS[name](HARVEST * 40)
    assert "damaged or cut off" in refusal(body[: len(body) // 2]).detail


@pytest.mark.parametrize("name", ["xlsx", "xls", "ods"])
def test_random_damage_ends_in_a_refusal_and_in_no_other_error(name):
    body, random, refused = FORMATS[name](HARVEST), Random(0), 0
    for _ in range(150):
        changed = bytearray(body)
        for _ in range(4):
            changed[random.randrange(8, len(body))] = random.randrange(256)
        try:
            refused += any(isinstance(sheet, UnreadSheet) for sheet in read(bytes(changed)))
        except Refused:
            refused += 1
    assert refused


def test_one_damaged_sheet_leaves_the_others_readable():
    body = with_part(xlsx(HARVEST, STAFF), "xl/worksheets/sheet1.xml", lambda part: part[:-200])
    broken, sound = read(body)
    assert (broken.error.reason, sound.cell(1, 0).text) == ("bad-workbook", "Ada Quill")


def test_encrypted_workbooks_are_called_so():
    plain = xls(HARVEST)
    # The record FILEPASS in place of the code page, which is as long.
    old = plain.replace(struct.pack("<HH", 0x42, 2), struct.pack("<HH", 0x2F, 2), 1)
    new = plain.replace("Workbook\0\0\0\0\0\0\0\0".encode("utf-16le"), b"?" * 32)
    new = new.replace(b"?" * 32, "EncryptedPackage".encode("utf-16le"))
    manifest = "<manifest><file-entry><encryption-data/></file-entry></manifest>"
    open_document = ods_of("", **{"META-INF/manifest.xml": manifest})
    assert [refusal(body).reason for body in (old, new, open_document)] == ["encrypted"] * 3


def test_xlsb_is_named_as_unsupported():
    link = '<Relationship Id="a" Type="x/officeDocument" Target="xl/workbook.bin"/>'
    body = zipped({"_rels/.rels": f"<Relationships>{link}</Relationships>", "xl/workbook.bin": ""})
    assert "xlsb" in refusal(body).detail
