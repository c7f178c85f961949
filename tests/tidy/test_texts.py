"""What the clean text leaves out, and what `cells` keeps of it."""

import pytest

from tests.structure.tables import table
from tests.tidy.reading import names, records, tidy_of

NOTE = "<sup class=reference><a href=#n>[4]</a></sup>"
HINT = "<span class=sr-only>Depth in metres</span>"


def only(cell, style=""):
    found = table(
        "#Pier|#Depth|#Berths", f"Aske|{cell}|2", "Brill|7|3", before=f"<style>{style}</style>"
    )
    return found.cells[1][1], found.tidy.texts[0][1]


@pytest.mark.parametrize(
    ("cell", "shown", "clean"),
    [
        ("63<sup>4</sup>", "63⁴", "63"),
        ("63<span style='vertical-align: super'>4</span>", "63⁴", "63"),
        ("63²", "63²", "63"),
        ("8.5<sup>b, c</sup>", "8.5b, c", "8.5"),
        (f"North quay{NOTE}", "North quay[4]", "North quay"),
        ("North quay<a href=#fn3>[3]</a>", "North quay[3]", "North quay"),
        ("North quay<sup>[4], [(a)]</sup>", "North quay[4], [(a)]", "North quay"),
        (f"Quay<sup>{'1' * 300}?</sup>", f"Quay{'1' * 300}?", f"Quay{'1' * 300}?"),
        (f"Quay<sup>{'(a)' * 300}?</sup>", f"Quay{'(a)' * 300}?", f"Quay{'(a)' * 300}?"),
        ("10<sup>-6</sup>", "10⁻⁶", "10⁻⁶"),
        ("£4<sup>95</sup>", "£4⁹⁵", "£4⁹⁵"),
        ("3<sup>1</sup>/<sub>8</sub>", "3¹/8", "3¹/₈"),
        ("7–6<sup>(7–4)</sup>", "7–6(7–4)", "7–6(7–4)"),
        ("40 km<sup>2</sup>", "40 km2", "40 km2"),
        ("H<sub>2</sub>O", "H2O", "H2O"),
        ("2<sup>nd</sup>", "2nd", "2nd"),
        ("<s>90</s>75", "90 75", "75"),
        ("<span style='text-decoration:line-through'>90</span> 75", "90 75", "75"),
        ("14<p>200</p>", "14 200", "14\n200"),
        ("<span style='visibility: hidden'>00</span>4", "4", "4"),
        ("<ruby>港<rp>(</rp><rt>みなと</rt><rp>)</rp></ruby>", "港", "港"),
        ("<math><msup><mi>x</mi><mn>2</mn></msup><annotation>x^2</annotation></math>", "x2", "x2"),
        ("<select><option>3<optgroup><option selected>5</select>", "5", "5"),
        ("<input value=12><input type=hidden value=9>", "12", "12"),
        ("<input type=checkbox checked>", "", "yes"),
        ("<input type=checkbox>", "", ""),
        ("<i class='bi bi-x-circle'></i>", "", "no"),
        ("<img src=/i/green_tick.gif>", "", "yes"),
        ("<img src=a.png alt=photo_7.png>", "photo_7.png", ""),
        ("<svg><title>Sunny</title></svg>", "", "Sunny"),
        ("<span class=material-symbols-outlined>check</span>", "check", "yes"),
        ("Deep <button>Copy</button>", "Deep Copy", "Deep"),
        ("Deep<span class=mw-editsection>[edit]</span>", "Deep[edit]", "Deep"),
        ("\u200e1\u200b2\u2069", "\u200e1\u200b2\u2069", "12"),
        ("Tief&shy;gang", "Tief\xadgang", "Tiefgang"),
        ("می\u200cشود", "می\u200cشود", "می\u200cشود"),
    ],
)
def test_a_cell_has_the_text_that_is_shown_and_the_one_that_is_meant(cell, shown, clean):
    assert only(cell) == (shown, clean)


@pytest.mark.parametrize(
    ("style", "text"),
    [
        ("p{margin:0} a{color:red} span.k, .other {display: none} b{top:0}", "9"),
        (".k{visibility:hidden}", "9"),
        ("@media (max-width:500px){a{top:0} .k{display:none}}", "k9"),
        ("a{top:0} /* b{top:0} .k{display:none} */", "k9"),
        (".menu .k{display:none}", "k9"),
        (".k{display:none} @media (min-width:700px){a{top:0} b{top:0} .k{display:inline}}", "k9"),
    ],
)
def test_a_simple_rule_of_the_page_hides_a_class(style, text):
    assert only("<span class=k>k</span>9", style) == (text, text)


def test_what_recurs_for_screen_readers_goes_and_what_is_said_once_stays():
    rows = f"Aske|{HINT}4", f"Brill|{HINT}7", "Cowl|9<span class=sr-only> at high tide</span>"
    assert [record[1] for record in tidy_of("#Pier|#Depth", *rows).texts] == [
        "4",
        "7",
        "9 at high tide",
    ]


def test_a_label_for_small_screens_goes_whatever_its_class():
    rows = [f"{pier}|<b class=q>Depth:</b> {n}" for pier, n in [("Aske", 4), ("Brill", 7)]]
    assert records(tidy_of("#Pier|#Depth", *rows)) == [["Aske", 4], ["Brill", 7]]


def test_names_and_titles_are_clean_too():
    heading = f"<h2>Piers{NOTE}<span class=mw-editsection>[edit]</span></h2>"
    found = table(f"#Pier{NOTE}|#2030<sup>1</sup>", "Aske|4", "Brill|7", before=heading)
    assert (found.title, names(found.tidy)) == ("Piers", ["Pier", "2030"])
    assert list(found.to_pandas().columns) == ["Pier", "2030"]
