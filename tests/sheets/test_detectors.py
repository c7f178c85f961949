"""The parts of detection that need no model."""

import numpy as np
import pytest

from tablejob.sheets.area import Area
from tablejob.sheets.detectors.cell_roles import DATA, EMPTY, HEADER, METADATA, with_whole_headers
from tablejob.sheets.detectors.mending import without_titles
from tablejob.sheets.detectors.rac import remove_and_conquer
from tablejob.sheets.mark_bits import Mark
from tablejob.sheets.placed import Placed
from tablejob.sheets.planes import Planes
from tablejob.sheets.surroundings import surroundings
from tests.sheets.making import HARVEST, STAFF, beside, sheet_of

ROLES = {".": EMPTY, "m": METADATA, "H": HEADER, "d": DATA}


def planes_of(sheet, max_slots):
    return Planes.of(Placed(sheet, max_slots), max_slots)


def test_a_date_with_its_time_of_day_is_a_date_and_one_spelled_out_is_text():
    texts = ["2014-11-01", "2014-11-01 00:00:00", "1/2/14 9:05 PM", "20 December 1999"]
    marks = planes_of(sheet_of([texts]), 1000).marks[0]
    assert (marks & Mark.DATE != 0).tolist() == [True, True, True, False]


def rac(picture, mend=lambda planes, roles: roles):
    lines = picture.split()
    grid = planes_of(sheet_of([[None if c == "." else c for c in line] for line in lines]), 1000)
    roles = [[ROLES[lines[y][x]] for x in grid.columns.numbers] for y in grid.rows.numbers]
    return sorted(area.name for area in remove_and_conquer(grid, mend(grid, np.array(roles))))


@pytest.mark.parametrize(
    ("picture", "expected"),
    [
        pytest.param("m.. HHH ddd m..", ["A2:C3"], id="metadata stays out"),
        pytest.param("HHH ddd HHH ddd", ["A1:C2", "A3:C4"], id="headers from the bottom up"),
        pytest.param("HH.HH dd.dd", ["A1:B2", "D1:E2"], id="no link across an empty column"),
        pytest.param("HHH ddd ... ddd", ["A1:C4"], id="links across an empty row"),
        pytest.param("HHH ddd H.. ddd", ["A1:C4"], id="a header of one column is not valid"),
        pytest.param("HHHHH ddddd HH... ddddd", ["A1:E4"], id="nor one over less than half"),
        pytest.param(".HH HHH ddd", ["A1:C3"], id="a higher header joins"),
        pytest.param("HH.. dd.d dd.d", ["A1:D3"], id="a near leftover is attached"),
        pytest.param("HH.... dd...d", ["A1:B2"], id="a far one is not"),
        pytest.param("ddd ddd", [], id="no header, no table"),
    ],
)
def test_remove_and_conquer_follows_the_published_steps(picture, expected):
    assert rac(picture) == expected


@pytest.mark.parametrize(
    ("picture", "expected"),
    [
        ("HH dd HH dd", ["A1:B4"]),
        ("HH dd dd HH dd", ["A1:B5"]),
        ("HH dd dd dd HH dd", ["A1:B4", "A5:B6"]),
        ("HH dd .. HH dd", ["A1:B2", "A4:B5"]),
        ("HH dd", ["A1:B2"]),
    ],
)
def test_a_line_or_two_of_figures_inside_a_header_do_not_cut_the_table(picture, expected):
    assert rac(picture, with_whole_headers) == expected


def test_a_grid_leaves_out_empty_lines_and_the_middle_of_a_uniform_stretch():
    grid = planes_of(sheet_of([["a", None, "b"], [], *([["x", None, 1]] * 1000)]), 10_000)
    assert grid.marks.shape == (13, 2)
    assert (grid.area.name, grid.rows.gaps.sum()) == ("A1:C1002", 1)


@pytest.mark.parametrize("name", ["A1:A1", "B4:H31", "Z9:AA10", "A1:XFD1048576"])
def test_a_range_keeps_its_name(name):
    assert Area.parse(name).name == name


def test_overlap_is_intersection_over_union():
    assert Area.parse("A1:B10").overlap(Area.parse("A2:B10")) == 0.9
    assert Area.parse("A1:B2").overlap(Area.parse("D4:E5")) == 0


def around(rows, *names):
    return surroundings(sheet_of(rows), list(map(Area.parse, names)))


def test_the_lines_between_two_tables_are_shared_out():
    rows = [["Table 1. Harvest"], ["(tonnes)"], *HARVEST, ["Source: our books"], ["* estimated"]]
    rows += [[], ["Table 2. The staff"], *STAFF]
    assert around(rows, "A3:D7", "A12:C15") == [
        ("Table 1. Harvest", ["(tonnes)", "Source: our books", "* estimated"]),
        ("Table 2. The staff", []),
    ]


def test_tables_side_by_side_keep_their_own_titles():
    rows = beside([["Harvest"], *HARVEST], [["Staff"], *STAFF, ["Note: in May"]])
    assert around(rows, "A2:D6", "F2:H5") == [("Harvest", []), ("Staff", ["Note: in May"])]


def test_a_unit_alone_is_no_title():
    assert around([["(tonnes)"], *HARVEST], "A2:D6") == [(None, ["(tonnes)"])]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        pytest.param([["Harvest"], ["by crop"], *HARVEST], "A3:D7", id="over the first column"),
        pytest.param([[None, "Harvest"], [], *HARVEST], "A3:D7", id="over other labels"),
        pytest.param([[None, None, "Yield"], *HARVEST], "A1:D6", id="over figures it is a header"),
        pytest.param([["Spelt"], *HARVEST[1:]], "A1:D5", id="a record that lacks its values"),
        pytest.param([*[["Spelt"]] * 5, *HARVEST], "A1:D10", id="too many for titles"),
    ],
)
def test_lone_cells_above_a_header_are_titles(rows, expected):
    assert without_titles(planes_of(sheet_of(rows), 1000)).area.name == expected
