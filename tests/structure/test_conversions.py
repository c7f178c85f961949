import re
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablejob import Table, extract_tables
from tests.building import ROOT
from tests.structure.tables import GROCERIES, PEOPLE_SIDEWAYS, QUARTERS, markup, records, table


def test_a_frame_has_named_typed_columns_and_only_rows_of_data():
    frame = table("#Shopping*3", *GROCERIES, "Source: the market*3").to_pandas()
    assert frame.to_dict("list") == {
        "Item": ["Apple", "Pear", "Leek", "Kale"],
        "Count": [3, 4, 1, 2],
        "Price": [1.2, 2.1, 0.8, 1.1],
    }
    assert list(map(str, frame.dtypes[1:])) == ["Int64", "float64"]
    assert frame.attrs == {
        "title": "Shopping",
        "notes": ["Source: the market"],
        "units": {"Price": "$"},
    }


def test_strings_can_be_kept():
    found = table("#Code|#Sum", "00417|1.250,75", "00418|N/A", "00419|")
    assert found.to_arrow(typed=False)["Sum"].to_pylist() == ["1.250,75", "N/A", ""]
    assert records(found)[:2] == [{"Code": "00417", "Sum": 1250.75}, {"Code": "00418", "Sum": None}]
    assert found.cells[1] == ["00417", "1.250,75"]


def test_what_does_not_fit_stands_in_a_column_beside():
    fares = ["$4", "$5[1]", "on request", "$6", "€7"]
    arrow = table("#Route|#Fare|#Fare (text)", *[f"Ferry|{fare}|x" for fare in fares]).to_arrow()
    assert arrow.column_names == ["Route", "Fare", "Fare (text)_2", "Fare (text)"]
    assert arrow[1].to_pylist() == [4, 5, None, 6, None]
    assert arrow[2].to_pylist() == [None, "$5[1]", "on request", None, "€7"]


def test_a_sideways_table_is_turned_unless_told_otherwise():
    found = table(*PEOPLE_SIDEWAYS)
    bob = {"Name": "Bob", "Age": 42, "City": "Rome", "Joined": date(2021, 3, 4)}
    assert records(found)[1] == bob
    assert found.to_pandas()["Joined"].dt.year.tolist() == [2020, 2021, 2022]
    assert found.to_pandas(turn=False).shape == (4, 4)


def test_the_header_of_a_sideways_table_names_its_records():
    found = table("#Plan|#Basic|#Pro", "Price|$5|$9", "Users|1|10", "Backup|No|Yes")
    assert records(found)[1] == {"Plan": "Pro", "Price": 9, "Users": 10, "Backup": True}


@pytest.mark.parametrize(
    "rows",
    [
        ["Weight:|3 kg", "Colour:|Red", "Parts:|12", "Maker:|Acme"],
        ["#Property|#Value", "Weight|3 kg", "Colour|Red", "Parts|12", "Maker|Acme"],
        ["Weight:|3 kg|Colour:|Red", "Parts:|12|Maker:|Acme"],
    ],
)
def test_an_entity_is_one_record(rows):
    assert records(table(*rows)) == [
        {"Weight": "3 kg", "Colour": "Red", "Parts": 12, "Maker": "Acme"}
    ]


def test_sections_tell_equal_keys_apart():
    rows = ["#Front*2", "#Lens|Wide", "#Zoom|2", "#Back*2", "#Lens|Macro", "#Flash|Yes"]
    assert list(records(table(*rows))[0]) == ["Front > Lens", "Zoom", "Back > Lens", "Flash"]


def test_markdown_keeps_sections_and_aligns_figures():
    assert table(*GROCERIES[:3]).to_markdown().splitlines() == [
        "| Item | Count | Price |",
        "| --- | ---: | ---: |",
        "| Fruit |  |  |",
        "| Apple | 3 | $1.20 |",
    ]


def test_text_stays_text_in_markdown():
    found = Table(cells=[["a|b\nc", "<b>*x*</b> [y](z) _u_ a_b &amp;"]], row_roles=["D"])
    line = r"| a\|b c | \<b>\*x\*\</b> \[y](z) \_u\_ a_b \&amp; |"
    assert found.to_markdown().splitlines()[-1] == line


def test_a_table_without_structure_is_judged_on_the_way_and_left_as_it_is():
    found = table(*QUARTERS, structure=False)
    assert found.to_pandas()["2024 > Q2"].tolist() == [14, 28, 38]
    assert found.row_roles is None


@pytest.mark.parametrize("cells", [[], [[]], [[""]]])
def test_an_empty_table_converts_to_nothing(cells):
    assert len(Table(cells=cells).to_pandas()) == 0
    assert Table(cells=cells).data_cells() == []


CELLS = st.sampled_from(["", "#", "#Name", "Key:", "a*2", "b^2", "#c*3^2", "7", "1,5", "$2", "yes"])


@settings(deadline=None, max_examples=200)
@given(st.lists(st.lists(CELLS, min_size=1, max_size=5).map("|".join), max_size=6))
def test_any_table_converts(rows):
    for found in extract_tables(markup(*rows), detector="all"):
        assert (len(found.row_roles), len(found.columns)) == (found.n_rows, found.n_cols)
        names = found.to_arrow().column_names
        assert len(set(names)) == len(names)
        assert all(found.row_roles[cell.row] == "D" for cell in found.data_cells())
        assert found.to_markdown().count("\n") >= found.row_roles.count("D")


def test_the_example_of_the_manual_holds():
    page = (ROOT / "docs" / "structure.md").read_text()
    names = {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names)
    assert names["table"].notes == ["Source: tickets sold"]
