from tablejob import Table
from tests.structure.tables import GROCERIES, QUARTERS, parsed, table


def labels(found):
    stored = Table.from_row({**found.to_row(), "html": None})
    return {
        cell.value: (cell.column_path, cell.row_labels, cell.section)
        for cell in stored.data_cells()
    }


def test_a_cell_has_its_column_path_and_its_row_label():
    cells = table(*QUARTERS).data_cells()
    assert len(cells) == 12
    assert cells[6] == (3, 3, "27", ["2024", "Q1"], ["South"], None)


def test_a_cell_has_the_section_above_it():
    found = labels(table(*GROCERIES))
    assert found["$2.10"] == (["Price"], ["Pear"], "Fruit")
    assert found["$0.80"] == (["Price"], ["Leek"], "Vegetables")


def test_a_title_is_no_section():
    assert labels(table("#Sales*5", *QUARTERS))["11"][2] is None


def test_a_group_labels_all_its_rows_whether_merged_or_not():
    header, last = "#Land|#Town|#Men|#Women", ("Italy|Rome|50|60", "|Pisa|70|80")
    found = labels(table(header, "Norway^2|Oslo|10|20", "Bergen|30|40", *last))
    assert found["30"][1] == ["Norway", "Bergen"]
    assert found["80"][1] == ["Italy", "Pisa"]


def test_a_later_header_labels_the_rows_below_it():
    found = table("#Town|#Men|#Women", "Oslo|10|20", "#Town|#Boys|#Girls", "Rome|30|40")
    assert [cell.column_path for cell in found.data_cells()] == [
        ["Men"],
        ["Women"],
        ["Boys"],
        ["Girls"],
    ]


def test_a_value_of_an_entity_has_the_key_beside_it():
    found = labels(table("Weight:|3 kg|Colour:|Red", "Height:|40 cm|Maker:|Acme", "Use:|Indoors*3"))
    assert {value: row_labels for value, (_, row_labels, _) in found.items()} == {
        "3 kg": ["Weight:"],
        "Red": ["Colour:"],
        "40 cm": ["Height:"],
        "Acme": ["Maker:"],
        "Indoors": ["Use:"],
    }


def test_scope_row_labels_its_row_from_any_column():
    found = parsed(
        "<table><tr><th scope=col>No<th scope=col>Name<th scope=col>Town"
        "<tr><td>1<td scope=row>Ann<td>Oslo<tr><td>2<td scope=row>Bob<td>Rome</table>"
    )
    assert labels(found)["Rome"] == (["Town"], ["Bob"], None)
    assert labels(found)["1"] == (["No"], ["Ann"], None)
    assert "Bob" not in labels(found)


def test_scope_row_makes_a_header_column():
    rows = "".join(f"<tr><td scope=row>{n}<td>{town}" for n, town in enumerate(["Oslo", "Rome"]))
    assert parsed(f"<table><tr><th>No<th>Town{rows}</table>").header_columns == 1


def test_headers_overrule_the_place_of_a_cell():
    found = parsed(
        "<table><tr><th id=t>Town<th id=m>Men<th id=w>Women"
        "<tr><th id=o>Oslo<td headers='o w'>10<td headers='m gone r'>20"
        "<tr><th id=r>Rome<td>30<td headers=gone>40</table>"
    )
    assert labels(found) == {
        "10": (["Women"], ["Oslo"], None),
        "20": (["Men"], ["Rome"], None),
        "30": (["Men"], ["Rome"], None),
        "40": (["Women"], ["Rome"], None),
    }
