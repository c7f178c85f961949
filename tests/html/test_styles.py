import pytest

from tablejob.core.style import Style
from tablejob.html.page import Page


def grid_of(rows):
    return Page(f"<table>{rows}</table>".encode(), 10).tables()[0].grid(100)


@pytest.mark.parametrize(
    ("row", "style"),
    [
        ("<td>plain", 0),
        ("<thead><tr><th>a", Style.TH | Style.IN_HEAD),
        ("<td><b>mostly</b> so", Style.BOLD),
        ("<td><b>not</b> for the most part", 0),
        ("<td><span style='FONT-WEIGHT: 700'>a</span>", Style.BOLD),
        ("<td><a href=x><i>a</i></a>", Style.LINK | Style.ITALIC),
        ("<tr bgcolor=silver align=center><td>a", Style.FILLED | Style.CENTRED),
        ("<td style='background-color: #fff; border: none'>a", 0),
        ("<td style='color:red;border-bottom:1px solid'>a", Style.COLOURED | Style.BORDER_BOTTOM),
        ("<td class='tableHeader text-right'>a", Style.CALLED_HEADER | Style.RIGHT_ALIGNED),
        ("<td><i class=tick></i>", Style.IMAGE | Style.ITALIC),
        ("<td><input>", Style.CONTROL),
    ],
)
def test_markup_gives_a_cell_its_style(row, style):
    grid = grid_of(row)
    assert grid.cells.style[grid.at(0, 0)] == style


def test_stripes_and_widths_make_no_other_look():
    rows = (
        "<tr class='row1 odd'><td style='width:1em'>a<tr class='row2 even'><td style='width:9em'>b"
    )
    grid = grid_of(rows + "<tr class=sum><td>c")
    first, second, third = (grid.cells.look[grid.at(row, 0)] for row in range(3))
    assert first == second != third


def test_a_spanning_cell_fills_its_slots_and_keeps_its_attributes():
    grid = grid_of("<tr><th colspan=2 scope=col>a<td><img alt=b><tr><td>c<td>d")
    assert grid.row_texts(0) == ["a", "a", "b"]
    assert grid.cells.style[grid.at(0, 1)] & Style.HEADS_COLUMN
    assert grid.at(1, 2) == 0
