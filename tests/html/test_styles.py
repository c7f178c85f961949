import pytest

from tablejob.core.cell import BLANK, Style
from tablejob.html.grid import lay_out
from tablejob.html.page import Page
from tablejob.html.styles import styled_slots


def slots(rows):
    return styled_slots(lay_out(Page(f"<table>{rows}</table>", 10).tables[0].rows, 100))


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
    assert slots(row)[0][0].style == style


def test_stripes_and_widths_make_no_other_look():
    rows = (
        "<tr class='row1 odd'><td style='width:1em'>a<tr class='row2 even'><td style='width:9em'>b"
    )
    first, second, third = (row[0].look for row in slots(rows + "<tr class=sum><td>c"))
    assert first == second != third


def test_a_spanning_cell_fills_its_slots_and_keeps_its_attributes():
    top, bottom = slots("<tr><th colspan=2 scope=col>a<td><img alt=b><tr><td>c<td>d")
    assert [cell.text for cell in top] == ["a", "a", "b"]
    assert top[1].attributes["scope"] == "col"
    assert bottom[2] == BLANK
