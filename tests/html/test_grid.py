import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablejob import Refused, extract_tables
from tablejob.html.page import Page

CASES = [json.loads(line) for line in (Path(__file__).parent / "grids.jsonl").open()]


def grid(html):
    return Page(html.encode(), 200).tables()[0].grid(2_000_000).texts()


def tables(html, **changes):
    return extract_tables(html, detector="all", structure=False, **changes)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_tables_that_broke_other_tools_give_the_grid_of_a_browser(case):
    assert grid(case["html"]) == case["cells"]


@pytest.mark.parametrize(
    ("rows", "cells"),
    [
        ("<tr><td rowspan=0>a<td>b<tr><td>c<tr><td>d", ["ab", "ac", "ad"]),
        ("<tbody><tr><td rowspan=0>a<td>b<tr><td>c<tbody><tr><td>d<td>e", ["ab", "ac", "de"]),
        ("<thead><tr><td rowspan=3>a<td>b<tbody><tr><td>c<td>d", ["ab", "cd"]),
        ("<tbody><tr><td>b<tfoot><tr><td>c<thead><tr><td>a", ["a", "b", "c"]),
        ("<thead><tr><td>a<tbody><tr><td>b<thead><tr><td>c<tbody><tr><td>d", ["a", "b", "c", "d"]),
        ("<tr><td colspan=3>a<td>b<tr><td colspan=3>c<td>d", ["ab", "cd"]),
        ("<tr><td colspan=+2>a<tr><td>b<td>c", ["aa", "bc"]),
        ("<tr><td colspan=2.9>a<td>x<tr><td>b<td>c<td>d", ["aax", "bcd"]),
        (f"<tr><td colspan={'9' * 5000}>a<tr><td>b<td>c", ["aa", "bc"]),
        ("<tr><td colspan=٢>a<td>x<tr><td>b<td>c", ["ax", "bc"]),
        ("<tr><td>a<td rowspan=2>b<td>c<tr><td colspan=3>d", ["abc", "dbd"]),
        ("<tr><td>a<td hidden>x<td>b<tr style='DISPLAY : None'><td>x<tr><td>c<td>d", ["ab", "cd"]),
        ("<tr><td rowspan=2>a<td>b<tr hidden><td>x<tr><td>c", ["ab", "ac"]),
        ("<tbody hidden><tr><td>x<tbody><tr><td>a", ["a"]),
        ("<tr><td style='display:none;display:table-cell'>a<td style='x-display:none'>b", ["ab"]),
        ("<form><tr><input type=hidden><td>a<td>b</tr></form>", ["ab"]),
    ],
)
def test_spans_groups_and_hidden_parts_are_laid_out_as_a_browser_does(rows, cells):
    assert grid(f"<table>{rows}</table>") == [list(row) for row in cells]


def test_spans_are_capped():
    assert grid(f"<table><tr><td colspan=1500>a<td>b<tr>{'<td>c' * 1001}")[0][999:] == ["a", "b"]
    column = grid(f"<table><tr><td rowspan=70000>a{'<tr>' * 65534}<td>b")
    assert column[65533:] == [["a"], ["b"]]


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ("H<sub>2</sub><b>O</b>", "H2O"),
        ("  a \n\t b&nbsp;&nbsp;c\u3000d ", "a b c d"),
        ("&nbsp;", ""),
        ("a<hr>b<h3>c</h3>d", "a b c d"),
        ("a<div hidden>x</div>b", "ab"),
        ("a<template>x</template><noscript>x</noscript><iframe><p>x</iframe>b", "ab"),
        ("<img alt='Yes'> <img alt=' sold  out'>", "Yes sold out"),
        ("<img alt='flag'>Peru", "Peru"),
        ("<img alt='x' hidden><span style='display:none'><img alt='y'></span>", ""),
        ("<svg><title>tip</title></svg>5", "5"),
        ("<select><option>S<option>M</select>", "S"),
        ("a<table><tr><td>b<td>c</table>d", "a b c d"),
        ("&lt;b&gt; &amp; 👍", "<b> & 👍"),
    ],
)
def test_a_cell_holds_the_text_that_is_shown(content, text):
    assert grid(f"<table><tr><td>{content}</td></tr></table>") == [[text]]


def test_a_table_hidden_as_a_whole_is_still_read():
    assert grid("<div hidden><table style='display:none'><tr><td>a") == [["a"]]


def test_a_table_without_cells_has_no_rows():
    (table,) = tables("<table><tr></tr></table>")
    assert (table.cells, table.n_rows, table.n_cols) == ([], 0, 0)


def test_spans_and_links_are_told_in_the_columns_that_remain():
    html = "<table><tr><td colspan=5>a<td rowspan=2><a href=x>b</a><tr><td>c<td colspan=4>d"
    (table,) = tables(html, url="http://site.example/")
    assert table.spans == [(0, 0, 1, 2), (0, 2, 2, 1)]
    assert table.links == [(0, 2, "http://site.example/x")]


def test_a_table_of_too_many_slots_is_refused_and_its_neighbour_is_not():
    staircase = "<tr><td colspan=1000 rowspan=65534>x" * 3000
    with pytest.warns(UserWarning, match="Table 0: .* more than 2,000,000 slots"):
        (table,) = tables(f"<table>{staircase}</table><table><tr><td>fine</table>")
    assert table.table_index == 1


def test_one_row_of_too_many_slots_is_refused_though_no_detector_would_read_it():
    with pytest.warns(UserWarning, match="Table 0: .* more than 5 slots"):
        assert extract_tables("<table><tr>" + "<td>x" * 6, max_slots=5) == []


def test_text_is_counted_in_bytes_with_its_spans_repeated():
    html = "<table><tr><td colspan=2>ééééé<tr><td>a<td>b</table>"
    assert tables(html, max_text_bytes=22)
    with pytest.warns(UserWarning, match="21 bytes of text"):
        assert not tables(html, max_text_bytes=21)


def test_tables_may_nest_up_to_the_limit():
    assert len(tables("<table><tr><td>" * 200 + "x")) == 1
    with pytest.raises(Refused, match="more than 200 deep"):
        tables("<table><tr><td>" * 201)


def test_a_cell_may_nest_deeper_than_python_recurses():
    assert grid("<table><tr><td>" + "<span>" * 5000 + "deep") == [["deep"]]


_SPAN = st.sampled_from(["", "0", "1", "2", "3", "7", "1000", "-1", "2x", "99999"])
_CELL = st.tuples(_SPAN, _SPAN, st.sampled_from([False, False, False, True]))
_GROUPS = st.lists(
    st.tuples(
        st.sampled_from(["thead", "tbody", "tfoot"]),
        st.lists(st.lists(_CELL, max_size=5), max_size=5),
    ),
    max_size=4,
)


@given(_GROUPS)
def test_any_grid_is_rectangular_and_holds_every_visible_cell(groups):
    html, visible = "<table>", set()
    for section, rows in groups:
        html += f"<{section}>"
        for row in rows:
            html += "<tr>"
            for colspan, rowspan, hidden in row:
                text = f"c{len(html)}"
                html += f"<td colspan='{colspan}' rowspan='{rowspan}' {'hidden' * hidden}>{text}"
                visible |= set() if hidden else {text}
    (table,) = tables(html)
    assert {len(row) for row in table.cells} <= {table.n_cols}
    assert {text for row in table.cells for text in row} - {""} == visible
    for span in table.spans:
        assert span.row + span.rows <= table.n_rows
        assert span.col + span.cols <= table.n_cols
