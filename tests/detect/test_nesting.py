import pytest

from tablejob import extract_tables
from tablejob.detect.detectors import make_detector
from tablejob.html.joined import html_of
from tablejob.settings import Settings
from tests.detect.judging import genuine, link, table, tables_in, texts, tr, verdicts

TITLE = "Busiest ports in May"
HEADER = ["Port", "Ships", "Tonnes"]
RECORDS = [["Aberly", "41", "9,300"], ["Brinmouth", "37", "8,150"], ["Colhaven", "12", "2,040"]]
BODY = table(*RECORDS)
BOLD_HEADER = tr(*HEADER, wrap="<b>{}</b>")

both = pytest.mark.parametrize("detector", ["rules", "learned"])


def wide(content):
    return f'<tr><td colspan="3">{content}</td></tr>'


SPLIT = {
    "bold header": table(wide(TITLE), BOLD_HEADER, wide(BODY)),
    "th header": table(wide(TITLE), tr(*HEADER, tag="th"), wide(BODY)),
    "plain header": table(wide(TITLE), HEADER, wide(BODY)),
    "spaced words": table([TITLE], ["Port Ships Tonnes"], [BODY]),
    "fixed spaces": table([TITLE], ["Port&nbsp;&nbsp; Ships&nbsp;&nbsp; Tonnes"], [BODY]),
    "spacers": table(wide(TITLE), ["", "Port", "", "Ships", "Tonnes"], wide("<hr>"), wide(BODY)),
    "wrapped twice": table(wide(TITLE), BOLD_HEADER, wide(table([table([BODY])]))),
    "title further out": table([TITLE], [table(BOLD_HEADER, wide(BODY))]),
    "siblings in two rows": table([TITLE], [table(BOLD_HEADER)], [BODY]),
    "siblings in one cell": table([TITLE], [table(tr(*HEADER, tag="th")) + BODY]),
    "siblings alone": f"<div>{table(wide(TITLE), tr(*HEADER, tag='th'))}</div><div>{BODY}</div>",
}


@both
@pytest.mark.parametrize("kind", SPLIT)
def test_a_title_a_header_and_a_body_come_out_as_one_table(kind, detector):
    markup = f"<p>News of the coast</p>{SPLIT[kind]}<p>More soon</p>"
    [joined] = genuine(markup, detector)
    assert texts(joined) == [[TITLE], HEADER, *RECORDS]
    assert (joined.index, joined.is_leaf) == (len(tables_in(markup)) - 1, False)
    assert (joined.text_before(), joined.text_after()) == ("News of the coast", "More soon")
    assert texts(tables_in(html_of(joined).decode())[0]) == texts(joined)


@both
def test_wide_gaps_part_labels_of_several_words(detector):
    header = "Home port&nbsp;&nbsp;&nbsp;Ships in\n    &nbsp;Tonnes landed"
    [joined] = genuine(table([header], [BODY]), detector)
    assert texts(joined)[0] == ["Home port", "Ships in", "Tonnes landed"]


@both
def test_a_header_of_two_tiers_keeps_its_spans(detector):
    tiers = "<tr><th rowspan=2>Port<th colspan=2>Traffic<tr><th>Ships<th>Tonnes"
    [joined] = genuine(table(tiers) + BODY, detector)
    assert texts(joined) == [["Port", "Traffic"], ["Ships", "Tonnes"], *RECORDS]


@both
def test_a_total_and_a_note_that_end_the_enclosing_table_join_too(detector):
    total = ["All", "90", "19,490"]
    [joined] = genuine(table(BOLD_HEADER, wide(BODY), total, wide("Source: pilots")), detector)
    assert texts(joined) == [HEADER, *RECORDS, total, ["Source: pilots"]]


@both
def test_a_table_that_only_holds_the_header_does_not_come_out_again(detector):
    found = verdicts(table(tr(*HEADER, tag="th")) + BODY, detector)
    assert [verdict.reason for verdict in found] == ["joined-header", None]


@both
@pytest.mark.parametrize(
    "markup",
    [
        table(["Busiest Ports Today"], [BODY]),
        table(list(map(link, HEADER)), wide(BODY)),
        table(tr("Port", "Ships", "Tonnes", "Flag", "Agent", tag="th"), wide(BODY)),
        table(BOLD_HEADER, ["Menu", BODY]),
        table(BOLD_HEADER, wide(f"<p>A word first.</p>{BODY}")),
        table(["Dunwick", "3", "410"], wide(BODY)),
        table(HEADER) + "<p>Something else</p>" + BODY,
    ],
    ids=["title", "menu", "other width", "beside", "text between", "record", "siblings apart"],
)
def test_a_table_stands_as_it_is_when_growing_finds_no_header(markup, detector):
    [found] = genuine(markup, detector)
    assert found.is_leaf
    assert texts(found) == RECORDS


@both
def test_the_tables_around_a_complete_one_are_layout(detector):
    complete = table(tr(*HEADER, tag="th"), *RECORDS)
    [found] = genuine(table(tr("Left", "Middle", "Right", tag="th"), wide(complete)), detector)
    assert (found.index, found.is_leaf) == (1, True)


@both
def test_two_whole_tables_in_a_row_stay_two(detector):
    assert [t.is_leaf for t in genuine(table(BOLD_HEADER, *RECORDS) + BODY, detector)] == [True] * 2


def test_the_detectors_of_the_thesis_stay_with_leaf_tables():
    [found] = genuine(SPLIT["bold header"], "rl+cs+dg")
    assert texts(found) == RECORDS


@pytest.mark.parametrize(
    ("inner", "text"),
    [
        (table(['<img src="flag.png">', "Dunwick"]), "Dunwick"),
        (table([table(["Dunwick"])], ["(closed)"]), "Dunwick (closed)"),
        (table(["Old", "Dunwick"], ["New", "Dunport"]), "Old Dunwick New Dunport"),
    ],
)
def test_a_data_table_with_a_small_table_in_a_cell_comes_out_whole(inner, text):
    markup = table(["Menu", table(tr(*HEADER, tag="th"), *RECORDS, [inner, "3", "410"])])
    [found] = genuine(markup)
    assert (found.index, found.is_leaf) == (1, False)
    assert texts(found) == [HEADER, *RECORDS, [text, "3", "410"]]


def test_page_layout_around_a_small_data_table_does_not_come_out():
    markup = table(
        ["Harbour Office", "Tel. 555 0100"],
        [table([link("Home")], [link("Tides")]), table(tr(*HEADER, tag="th"), *RECORDS)],
        ["Open 9 to 5", "Since 1904"],
        ["Quay 4", "Berths 1 to 20"],
    )
    assert [found.index for found in genuine(markup)] == [2]


@both
def test_a_refused_table_gets_no_verdict_and_joins_nothing(detector):
    tables = tables_in(table([table(BOLD_HEADER) + BODY]))
    [verdict] = make_detector(Settings(detector=detector)).judge(tables, refused={1})
    assert texts(verdict.table) == RECORDS


@both
def test_text_stays_text_in_the_markup_of_a_join(detector):
    header = tr("&lt;script&gt;", '<a href="/?a=1&amp;b=&quot;">Ships</a>', "Tonnes", tag="th")
    body = BODY.replace("<table>", '<table title="a > b">')
    [joined] = genuine(table(header, wide(body)), detector)
    [again] = tables_in(html_of(joined).decode())
    assert texts(again) == [["<script>", "Ships", "Tonnes"], *RECORDS]
    assert again.markup.hrefs.to_list() == ['/?a=1&b="']


@both
def test_a_join_is_one_row_of_output_with_its_title_and_columns(detector):
    [found] = extract_tables(SPLIT["spaced words"], detector=detector, keep="all")
    assert found.cells == [[TITLE] * 3, HEADER, *RECORDS]
    assert (found.table_index, found.is_leaf, found.title) == (1, False, TITLE)
    assert [column.name for column in found.columns] == HEADER
