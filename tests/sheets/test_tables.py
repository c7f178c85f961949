"""Workbooks through the whole pipeline, with the shipped model."""

import gzip
import subprocess
import sys

import pytest

from tablejob import Refused, Settings, UsageError, extract_tables
from tablejob.sheets import DETECTORS
from tests.sheets.making import FORMATS, HARVEST, REPORT, STAFF, beside, delimited, texts, xlsx


def ranges(rows, **changes):
    return [table.cell_range for table in extract_tables(xlsx(rows), **changes)]


@pytest.mark.parametrize("detector", DETECTORS)
@pytest.mark.parametrize("name", FORMATS)
def test_a_report_gives_its_table_with_title_and_notes(name, detector):
    [table] = extract_tables(FORMATS[name](REPORT), sheet_detector=detector)
    assert (table.sheet, table.cell_range) == (None if name == "csv" else "Farm", "A3:D7")
    assert (table.cells, table.row_roles) == (texts(HARVEST), list("HDDDD"))
    assert (table.title, table.notes) == (REPORT[0][0], REPORT[-1])
    assert [column.name for column in table.columns] == HARVEST[0]
    assert (table.detector, table.html, table.row_ratio) == (detector, None, None)


@pytest.mark.parametrize("detector", DETECTORS)
@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        pytest.param([*HARVEST, [], [], *STAFF], ["A1:D5", "A8:C11"], id="stacked"),
        pytest.param([*HARVEST, [], *STAFF], ["A1:D5", "A7:C10"], id="closely stacked"),
        pytest.param(beside(HARVEST, STAFF), ["A1:D5", "F1:H4"], id="side by side"),
        pytest.param([*HARVEST[:3], [], *HARVEST[3:]], ["A1:D6"], id="empty row inside"),
        pytest.param([["Read this first."], [], ["The figures come later."]], [], id="no table"),
        pytest.param([], [], id="empty sheet"),
    ],
)
def test_every_detector_finds_the_plain_layouts(rows, expected, detector):
    assert ranges(rows, sheet_detector=detector) == expected


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        pytest.param([[*r[:3], None, r[3]] for r in HARVEST], ["A1:E5"], id="empty column inside"),
        pytest.param([REPORT[0], *HARVEST, REPORT[-1]], ["A2:D6"], id="title and note touch"),
        pytest.param([row[:2] for row in HARVEST], ["A1:B5"], id="only words"),
        pytest.param(HARVEST[:2], ["A1:D2"], id="one row of data"),
        pytest.param([*HARVEST, [], ["Total", None, 1000, 100]], ["A1:D7"], id="sums apart"),
        pytest.param(
            [REPORT[0], [], *beside(HARVEST, STAFF, 2), [], [], *STAFF],
            ["A3:D7", "G3:I6", "A10:C13"],
            id="beside and below",
        ),
    ],
)
def test_the_default_finds_the_harder_layouts(rows, expected):
    assert ranges(rows) == expected


def test_a_merged_header_stands_in_each_slot_and_blank_or_hidden_rows_stay():
    def change(sheet):
        sheet.merge_cells("A1:A2")
        sheet.merge_cells("B1:C1")
        sheet.row_dimensions[3].hidden = True

    rows = [["Crop", "Tonnes"], [None, 2023, 2024], ["Oats", 12, 14], [], ["Rye", 8, 9]]
    [table] = extract_tables(xlsx([*rows, ["Wheat", 30, 31]], change=change))
    assert table.cells[:4] == texts(
        [["Crop", "Tonnes", "Tonnes"], ["Crop", 2023, 2024], ["Oats", 12, 14], ["", "", ""]]
    )
    assert (table.spans, table.row_roles) == ([(0, 0, 2, 1), (0, 1, 1, 2)], list("HHDNDD"))


def test_a_long_table_is_whole_though_its_middle_is_not_judged():
    rows = [HARVEST[0], *(["Oats", "River", number, 0.5] for number in range(3000, 8000))]
    [table] = extract_tables(delimited(rows))
    assert (table.cells, table.row_roles) == (texts(rows), ["H"] + ["D"] * 5000)


def test_a_table_far_down_a_sheet_keeps_its_address():
    def change(sheet):
        sheet.move_range("A1:D5", rows=1_000_000, cols=16_000)

    [table] = extract_tables(xlsx(HARVEST, change=change))
    assert (table.cell_range, table.cells) == ("WQK1000001:WQN1000005", texts(HARVEST))


@pytest.mark.parametrize("detector", DETECTORS)
def test_stray_cells_at_the_far_edges_stay_out_of_the_table(detector):
    def change(sheet):
        sheet["C1048576"], sheet["D1048576"], sheet["XFD2"] = 400, 12.5, 7

    [table] = extract_tables(xlsx(HARVEST, change=change), sheet_detector=detector)
    assert table.cells == texts(HARVEST)


def test_a_title_that_a_converter_wrote_into_every_slot_is_one_title():
    [table] = extract_tables(delimited([REPORT[0] * 4, *HARVEST]))
    assert (table.cells, table.title) == (texts(HARVEST), REPORT[0][0])


def test_tables_are_numbered_through_the_whole_workbook():
    tables = extract_tables(xlsx([*HARVEST, [], [], *STAFF], [], STAFF))
    assert [(t.sheet, t.table_index) for t in tables] == [("Farm", 0), ("Farm", 1), ("Farm 3", 2)]
    assert len({table.table_id for table in tables}) == 3


def test_without_structure_its_columns_are_null():
    [table] = extract_tables(xlsx(REPORT), structure=False)
    assert {table.row_roles, table.columns, table.kind, table.title, table.notes} == {None}


@pytest.mark.parametrize(
    ("limit", "message"),
    [({"max_sheet_slots": 15}, "more than 15 slots"), ({"max_sheet_text_bytes": 70}, "70 bytes")],
)
def test_a_sheet_past_a_limit_is_named_and_the_next_is_read(limit, message):
    with pytest.warns(UserWarning, match=f"Sheet 'Farm'.*{message}"):
        tables = extract_tables(xlsx(HARVEST, STAFF), **limit)
    assert [table.cells for table in tables] == [texts(STAFF)]


def test_a_path_is_read_by_its_content(tmp_path):
    (tmp_path / "farm.xls").write_bytes(gzip.compress(delimited(HARVEST, "\t")))
    [table] = extract_tables(tmp_path / "farm.xls")
    assert (table.cells, table.media_type) == (texts(HARVEST), "text/tab-separated-values")


def test_a_cut_off_workbook_and_a_file_of_another_kind_raise_refused(tmp_path):
    with pytest.raises(Refused, match="damaged or cut off"):
        extract_tables(xlsx(HARVEST)[:3000])
    (tmp_path / "notes.txt").write_text("Nothing here.")
    with pytest.raises(Refused, match="no HTML page and no workbook"):
        extract_tables(tmp_path / "notes.txt")


def test_a_wrong_detector_or_model_is_a_wrong_call(tmp_path):
    with pytest.raises(UsageError, match="did you mean 'separators'"):
        extract_tables("<p>", sheet_detector="separator")
    (tmp_path / "model.json.gz").write_text("{}")
    with pytest.raises(UsageError, match="no sheets model"):
        extract_tables("<p>", settings=Settings(sheet_model=str(tmp_path / "model.json.gz")))


def test_pages_alone_load_no_reader():
    code = "import sys, tablejob; tablejob.extract_tables('<p>'); sys.exit('xlrd' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
