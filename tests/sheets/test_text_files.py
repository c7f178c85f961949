"""What programs write above, in and beside the table of a CSV file."""

import pytest

from tablejob import extract_tables

TIDES = [f"{day},{day * 0.25 + 3},{day * 11}" for day in range(1, 9)]
BOATS = ["Tern,Oslo,12,3.5", "Gull,Bergen,9,2.8", "Skua,Bodø,15,4.1", "Auk,Molde,7,2.2"]


@pytest.fixture
def read(tmp_path):
    def tables(*lines):
        (tmp_path / "file.csv").write_text("\n".join(lines))
        return extract_tables(tmp_path / "file.csv")

    return tables


def names(table):
    return [column.name for column in table.columns]


@pytest.mark.parametrize(
    "above",
    [
        ["# Buoy 3, outer bay, drifting", "# Made by tidelog"],
        ["// exported on Friday, by hand", "// depth, corrected"],
        ["Tide log,pier head,kept by the harbour office,second copy"],
        ["Serial,4471", "Rate,50", "Operator,Ann"],
        ["Station: Pier head,Datum: chart", "Clock: UTC,Gauge: radar"],
    ],
)
def test_comments_and_preambles_are_no_header(read, above):
    table = read(*above, "day,height,range", *TIDES)[-1]
    assert (names(table), table.row_roles.count("D")) == (["day", "height", "range"], 8)


@pytest.mark.parametrize("first", ["# day", "#"])
def test_a_header_may_start_as_a_comment_does(read, first):
    [table] = read("# Buoy 3", f"{first},height,range", *TIDES)
    assert names(table) == [first, "height", "range"]


def test_values_that_start_as_comments_do_are_kept(read):
    [table] = read(*(f"#{number}0a0ff,{number},{number * 3}" for number in range(1, 7)))
    assert table.n_rows == 6


def test_periods_over_figures_are_the_header(read):
    rows = ["Ferries,1200,1350,1410", "Cargo,340,310,365", "Yachts,88,92,120"]
    [table] = read("Traffic,2019/20 actual,2020/21 actual,2021/22 plan", *rows)
    assert table.row_roles == list("HDDD")


def test_a_first_row_of_words_over_words_is_the_header(read):
    [table] = read("animal,young", "horse,foal", "goat,kid", "swan,cygnet", "hare,leveret")
    assert (names(table), table.sideways) == (["animal", "young"], False)


@pytest.mark.parametrize(
    "lines",
    [
        ["boat,port,crew,draught", "Puffin,Hamar,unknown,3.0", *BOATS],
        ["Port,2001,2002", "Oslo,1999,2040", "Bergen,870,910", "Molde,3120,3300"],
    ],
)
def test_an_odd_first_record_is_no_header(read, lines):
    [table] = read(*lines)
    assert table.row_roles == ["H"] + ["D"] * (len(lines) - 1)


def test_a_header_is_one_wherever_it_comes_again(read):
    body = [f"Tern {number},Oslo,open" for number in range(90)]
    [table] = read("boat,port,state", *body, "boat,port,state", *body)
    assert "".join(table.row_roles) == ("H" + "D" * 90) * 2


def test_an_empty_column_does_not_part_records(read):
    rows = [f"{boat},,{'yes' if number else 'no'},," for number, boat in enumerate(BOATS)]
    [table] = read("boat,port,crew,draught,,insured,remarks,checked", *rows)
    assert table.cell_range == "A1:H5"


def test_notes_that_touch_the_table_are_notes(read):
    above = ["Boats of the harbour", "Counted in May, before the regatta."]
    below = ["Source: the harbour office", "Draught is measured unladen."]
    quoted = [[f'"{line}"' for line in lines] for lines in (above, below)]
    [table] = read(*quoted[0], "boat,port,crew,draught", *BOATS, *quoted[1])
    assert (table.cell_range, table.row_roles) == ("A3:D7", list("HDDDD"))
    assert (table.title, table.notes) == (above[0], [above[1], *below])


def test_a_row_of_units_is_no_record(read):
    [table] = read("day,height,range", "-,m,cm", *TIDES)
    assert table.row_roles.count("D") == 8
    assert names(table)[0] == "day"


def test_a_markdown_fence_is_no_row(read):
    [table] = read("```csv", "boat,port,crew,draught", *BOATS, "```")
    assert (table.row_roles, table.notes, table.title) == (list("HDDDD"), [], None)
