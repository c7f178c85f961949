import gzip
import json

import pytest

from tablejob import Table, UsageError, extract_tables
from tablejob.cli.inspect import _described
from tablejob.core.grid import grid_of
from tablejob.core.style import Style
from tablejob.structure.columns import header_paths, unique_names
from tablejob.structure.describe import describe
from tablejob.structure.structure_model import shipped_model
from tablejob.structure.titles import Context
from tablejob.table import Column
from tests.structure.tables import GROCERIES, PEOPLE_SIDEWAYS, QUARTERS, markup, table

CROPS = ("#Crop|#Field|#Soil", "Barley|North|clay", "Wheat|South|loam", "Oats|River|sand")
PROSE = "<p>The harvest was late this year, and the rain did not help us at all.</p>"


@pytest.mark.parametrize(
    ("rows", "kind", "header_columns", "sideways"),
    [
        (CROPS, "relational", 0, False),
        (["#Name|#Age", "Ann|31", "Bob|42", "Cy|23"], "relational", 1, False),
        (QUARTERS, "matrix", 1, False),
        (["Weight:|3 kg", "Colour:|Red", "Made in:|Portugal"], "entity", 1, True),
        (
            ["#Hour|#Mon|#Tue|#Wed", "First|Art|Maths|Latin", "Second|Law|Art|Music"],
            "matrix",
            1,
            False,
        ),
        (["#Code|#Sum", "00417|1.250,75", "00418|N/A"], "relational", 0, False),
        ([f"<b>{who}</b>|Oslo|Baker" for who in ("Ann", "Bob", "Cy")], "relational", 1, False),
        (PEOPLE_SIDEWAYS, "relational", 1, True),
        ([row.replace("#", "") for row in PEOPLE_SIDEWAYS], "relational", 1, True),
    ],
)
def test_a_table_has_a_kind_and_a_direction(rows, kind, header_columns, sideways):
    found = table(*rows)
    assert (found.kind, found.header_columns, found.sideways) == (kind, header_columns, sideways)


def test_a_path_runs_through_spanning_cells():
    columns = table(*QUARTERS).columns
    assert columns[0] == Column("Region", ["Region"], "text")
    assert columns[3] == Column("2024 > Q1", ["2024", "Q1"], "integer")


def test_a_group_that_is_not_merged_reaches_over_its_recurring_labels():
    paths = header_paths([["", "2023", "", "2024", "", ""], ["Town", *"ABAB", "Note"]], 6)
    assert [" ".join(p) for p in paths] == ["Town", "2023 A", "2023 B", "2024 A", "2024 B", "Note"]


def test_names_are_unique_whatever_their_case():
    names = unique_names([["Price"], ["price"], [], ["Price_2"], ["Price:"]])
    assert names == ["Price", "price_3", "column_3", "Price_2", "Price_4"]


def test_notes_are_footnotes_and_sources_but_not_sections_or_buttons():
    rows = (*GROCERIES, "Prices include tax*3", "<a href=/more>Show more</a>*3")
    found = table(*rows, after=f"<p>* Per kilo<p>Source:<p>The market{PROSE}<p>Note: far away")
    assert found.notes == ["Prices include tax", "* Per kilo", "Source: The market"]


def test_a_sheet_keeps_its_roles_title_and_notes_and_its_stored_points():
    cells = [["Probe", "Masse"], ["A", "1.250"], ["B", "980"], ["Quelle: Labor", ""]]
    grid, context = grid_of(cells), Context(caption="Proben", notes=["Mai"], is_sheet=True)
    grid.put(grid.cells.add_text("1.250", Style.STORED_NUMBER), 1, 1)
    grid.cells.store("1.25", "")
    structure = describe(grid, shipped_model(), context, list("HDDN"))
    found = Table(cells=cells, sheet="S", cell_range="A2:B5", **structure.by_column())
    assert (found.row_roles, found.title) == (list("HDDN"), "Proben")
    assert found.notes == ["Quelle: Labor", "Mai"]
    assert found.to_arrow()["Masse"].to_pylist() == [1.25, 980]


def test_only_genuine_tables_get_a_structure():
    [rejected] = extract_tables(markup("Home"), keep="all")
    assert (rejected.genuine, rejected.row_roles, rejected.columns) == (False, None, None)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "Cannot read the model"),
        ({"model": "detector"}, "is no structure model"),
        ({"model": "structure", "format_version": 1}, "is incomplete"),
    ],
)
def test_a_wrong_model_is_refused_at_once(tmp_path, content, message):
    path = tmp_path / "model.json.gz"
    if content:
        path.write_bytes(gzip.compress(json.dumps(content).encode()))
    with pytest.raises(UsageError, match=message):
        extract_tables("", structure_model=str(path))


def test_inspect_shows_roles_and_names(cli, tmp_path):
    (tmp_path / "page.html").write_text("<h2>Sales</h2>" + markup(*QUARTERS))
    status, out, _ = cli("inspect", tmp_path / "page.html")
    assert status == 0
    for part in ("title: Sales", "kind: matrix", "2024 > Q1 (integer)", "H | Region", "D | North"):
        assert part in out


def test_inspect_shows_where_on_a_sheet_a_table_lies():
    found = Table(cells=[["a", "b"]], sheet="Crops", cell_range="B4:C4")
    assert next(_described(found, 5)).startswith("Table 0 (Crops!B4:C4): 1 x 2")


def test_no_control_character_reaches_a_terminal(cli, tmp_path):
    page = markup("#Boat|#Crew", "Te\x9brn\u202e|4", "Sk\x1bua|6", "Gull|7")
    (tmp_path / "page.html").write_text(page)
    out = (
        cli("inspect", tmp_path / "page.html", "--json")[1] + extract_tables(page)[0].to_markdown()
    )
    assert out.count(r"Te\u009brn\u202e") > 2 and out.count(r"Sk\u001bua") > 2
    assert not {"\x9b", "\u202e", "\x1b"} & set(out)


def test_what_a_page_gives_to_each_of_its_tables_is_short():
    head = f"<title>{'x' * 900_000}</title><meta name=robots content={'y' * 900_000}>"
    found = table(*QUARTERS, before=head)
    assert (len(found.page_title), len(found.robots)) == (1000, 1000)
