"""Which fields and records a table has, and their types."""

from datetime import UTC, date, datetime

import openpyxl
import pytest

from tablejob import Table, extract_tables
from tests.structure.tables import GROCERIES, PEOPLE_SIDEWAYS, QUARTERS, markup, table
from tests.tidy.reading import names, records, tidy_of, types


def with_roles(roles, *rows):
    found = table(*rows, structure=False)
    found.row_roles = list(roles)
    return found.tidy


def test_a_sign_in_a_cell_of_its_own_joins_its_number():
    tidy = with_roles(
        "HDDD",
        "|#Sum*3||#Share*2",
        "Fares|£|2,410|||61.5|%",
        "Fuel||(|380)||(9.7|)%",
        "Rent|—*2|||4.0|",
    )
    assert tidy.texts == [
        ["Fares", "£2,410", "61.5%"],
        ["Fuel", "(380)", "(9.7)%"],
        ["Rent", "—", "4.0"],
    ]
    assert records(tidy)[1:] == [["Fuel", -380, -9.7], ["Rent", None, 4]]
    assert [field.unit for field in tidy.fields] == [None, "£", "%"]


def test_a_currency_that_ends_the_row_follows_its_number():
    tidy = with_roles("HDD", "#Ware|#Netto*2|#Export*2", "Tau|12|€|15|$", "Netz|30|€|36|$")
    assert tidy.texts[0] == ["Tau", "12€", "15$"]


def test_a_sign_under_a_header_of_its_own_is_a_value():
    tidy = with_roles("HDD", "#Series|#Code|#Unit", "Jobless|101|%", "Prices|102|%")
    assert tidy.texts[0] == ["Jobless", "101", "%"]


def test_columns_that_are_empty_or_repeat_a_cell_go():
    tidy = with_roles("HDD", "#Boat*2|#Remark|#Crew", "Tern*2||4", "Skua*2||6")
    assert (names(tidy), records(tidy)) == (["Boat", "Crew"], [["Tern", 4], ["Skua", 6]])


def test_staggered_values_under_one_header_are_one_field_and_under_two_are_two():
    rows = "Rope|4|", "Nets||6"
    assert records(with_roles("HDD", "#Item|#Count*2", *rows)) == [["Rope", 4], ["Nets", 6]]
    assert names(with_roles("HDD", "#Item|#In|#Out", *rows)) == ["Item", "In", "Out"]


def test_a_value_that_spans_two_fields_stands_in_both():
    tidy = with_roles("HDD", "#Day|#Adult|#Child", "Monday|5|3", "Sunday|2*2")
    assert records(tidy)[1] == ["Sunday", 2, 2]


def test_sections_are_the_first_field():
    tidy = tidy_of(*GROCERIES)
    assert names(tidy) == ["section", "Item", "Count", "Price"]
    assert records(tidy)[2] == ["Vegetables", "Leek", 1, 0.8]
    assert tidy.key == 1


def test_rows_under_another_header_have_its_fields():
    tidy = with_roles("HDHD", "#Boat|#Length", "Tern|9", "#Boat|#Weight", "Skua|700")
    assert names(tidy) == ["Boat", "Length", "Weight"]
    assert records(tidy) == [["Tern", 9, None], ["Skua", None, 700]]


def test_a_repeated_header_changes_nothing():
    tidy = with_roles("HDHD", "#Boat|#Length", "Tern|9", "#Boat|#Length", "Skua|7")
    assert records(tidy) == [["Tern", 9], ["Skua", 7]]


@pytest.mark.parametrize("ruling", ["|-|-", "=====|===|===", "————*3"])
def test_a_row_of_dashes_heads_no_section(ruling):
    tidy = with_roles("HNDD", "Item|Count|Price", ruling, "Rope|4|12", "Tar|7|30")
    assert names(tidy) == ["Item", "Count", "Price"]


def test_headers_that_differ_only_in_their_first_cell_are_sections():
    tidy = with_roles("HDHD", "#Men|#Time", "Max|61", "#Women|#Time", "Ida|64")
    assert records(tidy) == [["Men", "Max", 61], ["Women", "Ida", 64]]


def test_many_different_headers_do_not_make_ever_more_fields():
    rows = [row for n in range(9) for row in (f"#Boat|#Race {n}", f"Tern|{n}")]
    tidy = with_roles("HD" * 9, *rows)
    assert (len(tidy.fields), records(tidy)[8]) == (3, ["Race 8", "Tern", 8])


def test_a_sideways_table_has_a_record_for_each_column():
    tidy = tidy_of(*PEOPLE_SIDEWAYS)
    assert (names(tidy), tidy.key) == (["Name", "Age", "City", "Joined"], 0)
    assert records(tidy)[1] == ["Bob", 42, "Rome", "2021-03-04"]


def test_the_attributes_of_an_entity_are_its_fields():
    tidy = tidy_of("Draught:|1.4 m|Built:|1987", "Berths:|6|Yard:|Aske")
    assert names(tidy) == ["Draught", "Built", "Berths", "Yard"]
    assert (types(tidy), tidy.key) == (["quantity", "integer", "integer", "text"], None)
    assert (tidy.fields[0].unit, tidy.values) == ("m", [["1.4", "1987", "6", None]])


def test_a_field_has_the_path_of_its_headers():
    assert tidy_of(*QUARTERS).fields[3][:2] == ("2024 > Q1", ["2024", "Q1"])


def test_a_group_in_csv_reaches_over_its_columns_and_a_dash_is_no_unit():
    cells = [["Boat", "", "Trip", ""], ["name", "crew", "miles", "-"], ["Tern", "4", "12", "a"]]
    assert names(Table(cells=cells, row_roles=list("HHD")).tidy) == [
        "Boat > name", "Boat > crew", "Trip > miles", "Trip"
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("column", "language", "value_type", "unit", "values"),
    [
        ("3 m|12.5 m|0", "en", "quantity", "m", ["3", "12.5", "0"]),
        ("4 crates|9 crates|2 crates", "en", "quantity", "crates", ["4", "9", "2"]),
        ("4 mW|9 mW|2 mW|3 MW", "en", "quantity", "mW", ["4", "9", "2", None]),
        ("1st|2nd|3rd", "en", "text", None, [None] * 3),
        ("1980s|1990s|2000s", "en", "text", None, [None] * 3),
        ("$5 million|$2 billion", "en", "text", None, [None] * 2),
        ("£1,250|£2,300", "de", "money", "£", ["1250", "2300"]),
        ("12.000 ₫|9.500 ₫", "en", "money", "₫", ["12000", "9500"]),
        ("€4|Sold out|€6|Sold out", "en", "money", "€", ["4", None, "6", None]),
        ("18<br>250|6<br>300", "fr", "text", None, [None] * 2),
        ("18\u202f250|6\xa0300", "fr", "integer", None, ["18250", "6300"]),
        ("1.5E+03|2,0e-2", "en", "text", None, [None] * 2),
        ("1.5E+03|2.0e-2", "en", "decimal", None, ["1500", "0.02"]),
        ("2031-06-01T01:30:00+02:00", "en", "date", None, ["2031-05-31T23:30:00Z"]),
        ("1 June 2031, 7:05 p.m. UTC", "en", "date", None, ["2031-06-01T19:05:00Z"]),
    ],
)
def test_a_field_is_read_as_its_type(column, language, value_type, unit, values):
    rows = [f"Row {letter}|{text}" for letter, text in zip("abcd", column.split("|"), strict=False)]
    found = table("#A|#B", *rows, structure=False)
    found.row_roles, found.language = ["H", *"D" * len(rows)], language
    tidy = found.tidy
    assert (*tidy.fields[1][2:], [row[1] for row in tidy.values]) == (value_type, unit, values)


def test_numbers_under_the_name_of_a_version_stay_text():
    assert types(with_roles("HDD", "#Tool|#Version", "Awl|2.5", "Saw|1.2")) == ["text", "text"]


def test_a_table_of_counts_does_not_trust_the_language_for_a_fraction():
    tidy = tidy_of("#Раздел|#Тем|#Сообщений", "Сети|300|3,170", "Лодки|320|2,708", language="ru")
    assert types(tidy) == ["text", "integer", "text"]


def test_the_view_converts_to_arrow_pandas_and_markdown():
    rows = "Tern|2 kg|2031-06-01T08:00Z|3 May 2031", "Skua|lost|2031-06-02T09:00Z|4 May 2031"
    more = "Gull|3 kg|2031-06-02T10:00Z|5 May 2031", "Auk|4 kg|2031-06-02T11:00Z|6 May 2031"
    tidy = with_roles("HDDDD", "#Boat|#Catch|#Left|#Paid", *rows, *more)
    assert tidy.to_arrow().to_pylist()[1] == {
        "Boat": "Skua",
        "Catch": None,
        "Catch (text)": "lost",
        "Left": datetime(2031, 6, 2, 9, tzinfo=UTC),
        "Paid": date(2031, 5, 4),
    }
    assert tidy.to_pandas().attrs["units"] == {"Catch": "kg"}
    assert tidy.to_markdown().splitlines()[1:3] == [
        "| --- | ---: | --- | --- |",
        "| Tern | 2 kg | 2031-06-01T08:00Z | 3 May 2031 |",
    ]


def test_a_frame_has_no_number_made_of_two():
    rows = "Aske|45<br>120", "Brill|<del>30</del> 250", "Cowl|7", "Dun|8", "Eyot|9<sup>1</sup>"
    assert table("#Pier|#Fee", *rows).to_arrow()["Fee"].to_pylist() == [None, None, 7, 8, 9]


def test_a_frame_has_the_numbers_that_a_workbook_stores_behind_equal_texts(tmp_path):
    book = openpyxl.Workbook()
    for row in [("Site", "Lead"), ("Aske", 0.0004), ("Brill", 0.0031), ("Cowl", 2.5)]:
        book.active.append(row)
        book.active.cell(book.active.max_row, 2).number_format = "0.0"
    book.save(tmp_path / "lead.xlsx")
    [found] = extract_tables(tmp_path / "lead.xlsx")
    assert [row[1] for row in found.cells[1:]] == ["0.0", "0.0", "2.5"]
    assert found.to_pandas()["Lead"].tolist() == [0.0004, 0.0031, 2.5]


def test_a_row_without_the_view_works_it_out_from_its_markup():
    row = extract_tables(markup("#Pier|#Cranes", "Aske|28<sup>1</sup>", "Brill|7", "Cowl|9"))[
        0
    ].to_row()
    row["cells"][1][1], row["tidy"] = "281", None  # as format 1 has it
    assert records(Table.from_row(row).tidy)[0] == ["Aske", 28]
    assert Table.from_row(row).to_row()["tidy"] is None
