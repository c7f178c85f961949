"""Excel 2003 XML, flat ods and MHTML, which sites serve as ".xls"."""

from email.mime.multipart import MIMEMultipart
from email.mime.text import MIMEText

import pytest

from tablejob import Refused, extract_tables
from tablejob.core.style import Style
from tablejob.sheets.area import Area
from tests.archives.reading import read as read_input
from tests.building import gzipped, harvest, page, response
from tests.sheets.making import CASES, HARVEST, excel_xml, flat_ods, read, shown, texts


def excel_xml_of(rows):
    def cell(value):
        kind = "String" if isinstance(value, str) else "Number"
        return f'<Cell><Data ss:Type="{kind}">{value}</Data></Cell>'

    return excel_xml("".join(f"<Row>{''.join(map(cell, row))}</Row>" for row in rows))


def mhtml(*pages):
    message = MIMEMultipart("related")
    for markup in ["<html><frameset><frame src=sheet1.htm></frameset></html>", *pages]:
        message.attach(MIMEText(markup, "html", "koi8-r"))
    return message.as_bytes()


DISGUISED = {
    "excel xml": (excel_xml_of(HARVEST), texts(HARVEST)),
    "after blank lines": (b"\xef\xbb\xbf\r\n\r\n" + excel_xml_of(HARVEST), texts(HARVEST)),
    "in utf-16": (excel_xml_of(HARVEST).decode().encode("utf-16"), texts(HARVEST)),
    "flat ods": (flat_ods(HARVEST), texts(HARVEST)),
    "mhtml": (mhtml(page("Ячмень")), harvest("Ячмень")),
}


@pytest.mark.parametrize("name", DISGUISED)
def test_bytes_and_files_give_their_table(name, tmp_path):
    body, cells = DISGUISED[name]
    (tmp_path / "export.xls").write_bytes(body)
    for source in (body, tmp_path / "export.xls"):
        assert [table.cells for table in extract_tables(source)] == [cells]


@pytest.mark.parametrize("label", ["application/vnd.ms-excel", "text/html", None])
@pytest.mark.parametrize("name", DISGUISED)
def test_records_give_their_table_under_any_label(name, label):
    body, cells = DISGUISED[name]
    data = gzipped(response("<p>"), response(body, headers={"Content-Type": label}))
    (document,) = read_input(data, tables_only=True).documents
    assert document.is_workbook == (name != "mhtml")
    assert extract_tables(document.body)[0].cells == cells


def test_every_sheet_of_an_mhtml_workbook_is_read():
    tables = extract_tables(mhtml(page("Rye"), page("Spelt")))
    assert [table.cells for table in tables] == [harvest("Rye"), harvest("Spelt")]


def test_quoted_printable_mhtml_is_decoded():
    (table,) = extract_tables(CASES / "mhtml-a.xls")
    assert [row[0] for row in table.cells] == ["Café", "Élan", "Über Bean", "Piñata"]


def test_mhtml_without_a_page_is_refused():
    with pytest.raises(Refused, match="no part that is HTML"):
        extract_tables(mhtml().replace(b"text/html", b"image/png"))


def test_excel_xml_keeps_places_merges_styles_and_types():
    styles = """<Style ss:ID="Default"><Font ss:Italic="1"/></Style>
      <Style ss:ID="h"><Font ss:Bold="1"/>
        <Borders><Border ss:Position="Bottom" ss:LineStyle="Continuous"/></Borders></Style>
      <Style ss:ID="p"><NumberFormat ss:Format="Percent"/></Style>
      <Style ss:ID="t"><NumberFormat ss:Format="[h]:mm"/></Style>"""
    rows = """<Column ss:Index="2" ss:StyleID="p"/>
      <Row ss:StyleID="h"><Cell ss:MergeAcross="1"><Data ss:Type="String">Crop</Data>
        <Comment><Data>A remark</Data></Comment></Cell>
        <Cell><Data ss:Type="Boolean">1</Data></Cell></Row>
      <Row ss:Index="3"><Cell ss:Index="2"><Data ss:Type="Number">0.125</Data></Cell>
        <Cell><Data ss:Type="DateTime">2024-03-25T00:00:00.000</Data></Cell>
        <Cell><Data ss:Type="DateTime">1899-12-31T13:05:00.000</Data></Cell>
        <Cell ss:StyleID="t"><Data ss:Type="DateTime">1900-01-01T12:00:00.000</Data></Cell></Row>"""
    body = excel_xml(rows, styles)
    (sheet,) = read(body)
    assert shown(body) == [
        ["Crop", "", "TRUE"],
        [],
        ["", "12.50%", "2024-03-25", "13:05:00", "36:00:00"],
    ]
    assert (sheet.name, sheet.merges) == ("Farm", [Area.parse("A1:B1")])
    assert sheet.cell(0, 0).style == Style.BOLD | Style.ITALIC | Style.BORDER_BOTTOM


@pytest.mark.parametrize("name", ["excel xml", "flat ods"])
def test_cut_off_xml_is_called_so_and_entities_are_refused(name):
    body = DISGUISED[name][0]
    with pytest.raises(Refused, match="damaged or cut off"):
        read(body[:-300])
    with pytest.raises(Refused):
        read(body.replace(b"?>", b'?><!DOCTYPE a [<!ENTITY e "x">]>', 1))
