import codecs
import csv
from io import StringIO
from random import Random

import pytest

from tablejob.errors import Refused
from tests.sheets.making import CASES, HARVEST, delimited, read, shown, texts

TOWNS = [["Commune", "Région", "Habitants"], ["Besançon", "Franche-Comté", "119198"]]
TOWNS += [["Orléans", "Val de Loire", "116344"], ["Nîmes", "Occitanie", "148104"]]


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r", b"\r\r\n"])
def test_any_separator_and_line_end_give_the_clean_cells(separator, line_end):
    assert shown(delimited(HARVEST, separator).replace(b"\n", line_end)) == texts(HARVEST)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16le", "cp1252"])
def test_common_encodings_give_the_clean_cells(encoding):
    assert shown(delimited(TOWNS).decode().encode(encoding)) == TOWNS


def test_japanese_without_a_label_is_detected():
    rows = [["都道府県", "人口の合計"], ["北海道", "5224614"], ["青森県", "1237984"]]
    assert shown(delimited(rows).decode().encode("cp932")) == rows


def test_a_sep_line_decides_and_is_no_row():
    assert shown(codecs.BOM_UTF8 + b"sep=:\r\na,b:c\r\n1,2:3\r\n") == [["a,b", "c"], ["1,2", "3"]]


@pytest.mark.parametrize(
    ("text", "last_row"),
    [
        ("1,5;2,5\n3,5;4,5\n", ["3,5", "4,5"]),
        ("Harvest, by crop\nCrop;Share\nOats;12,5\nRye;7,75\n", ["Rye", "7,75"]),
        ("Name;Town\nQuill, Ada;Leeds\nMarsh, Ben;York\n", ["Marsh, Ben", "York"]),
        ("Crop,Fields\nOats,North;South;Hill\nRye,River;Hill;Moor\n", ["Rye", "River;Hill;Moor"]),
        ('Crop,Tonnes\n"Oats; rolled","1,200"\n', ["Oats; rolled", "1,200"]),
        ('Crop,Note\nOats,"a\tb\nc\td\ne\tf\ng\th"\n', ["Oats", "a b c d e f g h"]),
        ('Crop, Note\nOats, "wet, late"\n', ["Oats", "wet, late"]),
        ('Size\tNote\n"Big\tfirst\n5" pipe\tsecond\n', ['5" pipe', "second"]),
    ],
)
def test_the_separator_is_told_from_marks_inside_the_fields(text, last_row):
    assert shown(text.encode())[-1] == last_row


def test_quoted_line_breaks_ragged_rows_and_empty_rows_keep_their_places():
    body = b'Title\n\na,b,c\n"two\r\nlines","say ""hi"""\n,,\n1,2,3,4'
    assert shown(body) == [
        ["Title"],
        [],
        ["a", "b", "c"],
        ["two lines", 'say "hi"'],
        [],
        ["1", "2", "3", "4"],
    ]


def test_values_stay_as_they_are_written():
    assert shown(b"a,b,c\n00417,1.10,=1+1\n")[1] == ["00417", "1.10", "=1+1"]


def test_a_long_field_is_read_whole():
    assert len(shown(b"a,b\n1," + b"x" * 200_000)[1][1]) == 200_000


def test_a_quote_that_is_never_closed_is_named_with_its_row():
    with pytest.raises(Refused, match="quote in row 2 is never closed"):
        read(b'"a","b"\n1,"2\n3,4\n')


def test_two_separators_that_fit_equally_are_refused():
    with pytest.raises(Refused, match=r"Several separators.*sep=;"):
        read(b"a,b;c\nd,e;f\n")


@pytest.mark.parametrize(
    ("name", "column"),
    [
        ("tsv-quote-a.tsv", ["Long Road", '"Untitled', "Night Tide", 'Single 12"', "Last Light"]),
        ("tsv-quote-c.tsv", ["Ada", "Ben", "Ada", "Ben", "Ada"]),
        ("backslash-a.csv", ['Tray 12" wide, oak', "Shelf", 'The "Big" box', "Crate"]),
        ("single-quote-a.csv", ["Leeds, West", "York", "Bath, Old Town"]),
    ],
)
def test_files_that_are_quoted_in_other_ways_keep_their_rows(name, column):
    assert [row[1] for row in shown((CASES / name).read_bytes())[1:]] == column


@pytest.mark.parametrize(
    ("text", "last_row"),
    [
        ('a;b;c\n1;"say \\"no\\"; go";x\n2;"a \\"b\\"";C:\\dir\n', ["2", 'a "b"', "C:\\dir"]),
        ("a,b\n1,Leeds\\, West\n2,York\n3,Bath\\, Old Town\n", ["3", "Bath, Old Town"]),
        ("n;town\n1;'Leeds; West'\n2;'O''Neil'\n", ["2", "O'Neil"]),
        ('a,b,c\n1,"Big,2\n3,Small,4\n5,"Tall,6\n', ["5", '"Tall', "6"]),
        ("a\tb\n" + "1\tplain\n" * 3000 + '2\t"open\n3\tshut"\n', ["3", 'shut"']),
        ("a,b\n" + "1,plain\n" * 3000 + '2,"two,\nlines"\n', ["2", "two, lines"]),
        ('a,b\n1,"' + "x; y; z\n" * 3000 + '"\n2,end\n', ["2", "end"]),
    ],
    ids=[
        "backslash",
        "escaped comma",
        "single",
        "strays",
        "late stray",
        "late quote",
        "long field",
    ],
)
def test_quoting_is_told_from_the_whole_file(text, last_row):
    assert shown(text.encode())[-1] == last_row


def test_marks_in_the_fields_of_a_standard_file_are_not_taken_for_its_dialect():
    chance = Random(0)
    columns = [["'t Hart", "Jones'"], ["~5", "10~20"], ["`x`", "y"], ['5" pipe', "Quill, Ada"]]
    columns += [["http://a.example/", "C:\\dir\\"], ["1,5", "22,75"], ["'007", "'012"]]
    for _ in range(100):
        chosen, out = chance.sample(columns, 3), StringIO()
        rows = [["a", "b", "c"], *([chance.choice(each) for each in chosen] for _ in range(6))]
        csv.writer(out, delimiter=chance.choice(",;\t|")).writerows(rows)
        assert shown(out.getvalue().encode()) == rows


def test_a_formula_that_only_quotes_a_text_is_that_text():
    rows = shown((CASES / "formula-quote-a.csv").read_bytes())
    assert [row[0] for row in rows] == ["zip", "00417", "01250", "90210"]
    assert shown(b'a;b\n"=""007""";="1"&"2"\n')[1] == ["007", '="1"&"2"']


@pytest.mark.parametrize(("opening", "end"), [("```csv", "```\n"), ("\n~~~", "~~~"), ("```", "")])
def test_a_markdown_fence_is_no_row(opening, end):
    assert shown(f"{opening}\n".encode() + delimited(HARVEST) + end.encode()) == texts(HARVEST)
