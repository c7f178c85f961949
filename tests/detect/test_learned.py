import calendar

import pytest

from tests.building import ROOT
from tests.detect.judging import genuine, link, table, tr, verdicts


def split(text):
    return [row.split("|") for row in text.split("; ")]


def headed(text, tag="th"):
    header, *rows = split(text)
    return table(tr(*header, tag=tag), *rows)


def month(days="M T W T F S S", cell=str):
    weeks = [[cell(day) if day else "" for day in week] for week in calendar.monthcalendar(2024, 5)]
    return table(tr(*days.split(), tag="th"), *weeks)


def listing(wrap):
    lines = [
        "def mean(values):",
        "total = sum(values)",
        "count = len(values)",
        "return total / count",
    ]
    return table(*([number, wrap.format(line)] for number, line in enumerate(lines, 1)))


def links(words, gap=" · "):
    return gap.join(map(link, words.split()))


STOCK = "Part|Bin|In stock|Price; Hinge|A4|120|2.40; Latch|B1|35|5.10; Bolt|A9|800|0.15"
DATA = {
    "small numbers": headed("W|D|L|GF; 7|2|1|21; 6|1|3|18; 4|4|2|9; 0|2|8|3"),
    "small numbers under td": headed("No|A|B|C; 1|12|7|30; 2|9|14|22; 3|5|8|41; 4|16|3|9", "td"),
    "small numbers alone": table(*split("4|9|2|11; 3|5|7|40; 8|1|6|23; 12|31|5|6")),
    "times table": table(*([a * b for b in range(1, 8)] for a in range(1, 7))),
    "seven columns of scores": headed(
        "R|1|2|3|4|5|6; 1|4|3|5|4|4|3; 2|5|4|4|3|5|4; 3|4|4|6|3|4|5; 4|3|5|4|4|4|4"
    ),
    "chinese": headed(
        "姓名|性别|城市|职业; 张伟|男|北京|教师; 李娜|女|上海|医生; 王芳|女|成都|律师"
    ),
    "chinese under td": headed(
        "城市|天气|风向; 北京|多云|北风; 上海|小雨|东风; 广州|晴天|南风", "td"
    ),
    "japanese": headed("品目|産地|等級; 林檎|青森|特上; 蜜柑|愛媛|上級; 葡萄|山梨|並品"),
    "japanese attributes": table(*split("社名|山川; 本社|東京; 設立|1987; 社員|42")),
    "two rows": headed("Length|Beam|Draught|Crew; 31 m|7.2 m|2.9 m|6"),
    "two rows under td": headed("Year|Members|Income; 2021|340|£12,400", "td"),
    "two by two": headed("Adults|Children; £12.00|£6.50"),
    "words alone": headed("Country|Capital; Peru|Lima; Kenya|Nairobi; Nepal|Kathmandu"),
    "words under td": headed(
        "Tree|Leaf|Bark; Oak|Lobed|Furrowed; Beech|Oval|Smooth and grey; Ash|Pinnate|Pale", "td"
    ),
    "attributes": table(*split("Weight|1.4 kg; Colour|Slate grey; Battery|11 hours; Ports|3")),
    "definitions": headed(
        "Option|Meaning; <code>-q</code>|Print nothing but errors and leave at the first one.; "
        "<code>-n N</code>|Stop after N lines have been read from the input."
    ),
    "numbered commands": headed(
        "Step|Command; 1|<code>make()</code>; 2|<code>test()</code>; 3|<code>ship()</code>"
    ),
    "ticks": headed("Feature|Free|Team; Export|✓|✓; Sharing|✗|✓; Audit log|✗|✓"),
    "linked names": table(
        tr("River", "Country", "Length", tag="th"),
        *([link(a), link(b), c] for a, b, c in split("Po|Italy|652; Ebro|Spain|930; Tay|UK|188")),
    ),
    "authors and titles": table(
        tr("Author", "Title", tag="th"),
        *(
            map(link, r)
            for r in split("Ann Reed|The Salt Road; Bo Lund|Winter; Cy Hale|A Far Shore")
        ),
    ),
    "results": table(
        *(
            [f"<b>{place}</b>", link(name), f"<img src=f.png> {link(land)}"]
            for place, name, land in split(
                "Winner|Ann Reed|Peru; Second|Bo Lund|Chad; Third|Cy Hale|Fiji"
            )
        )
    ),
    "in a form": f"<form>{headed(STOCK)}<input type=submit></form>",
    "in a form, with a box a row": "<form>"
    + table(
        tr("", *split(STOCK)[0], tag="th"),
        *(["<input type=checkbox>", *row] for row in split(STOCK)[1:]),
    ),
    "in a form, with a field a row": "<form>"
    + table(
        tr(*split(STOCK)[0], "Order", tag="th"),
        *([*row, "<input name=n>"] for row in split(STOCK)[1:]),
    ),
}
LAYOUT = {
    "calendar": (month(), "calendar"),
    "calendar of posts": (month(cell=lambda day: link(day) if day % 4 else day), "calendar"),
    "japanese calendar": (month("月 火 水 木 金 土 日", "{}日".format), "calendar"),
    "calendar with events": (month(cell=lambda d: f"{d} Choir" if d % 7 == 2 else d), "calendar"),
    "calendar with its days written out": (
        month(cell="{0} {0}. toukokuuta 2024".format),
        "calendar",
    ),
    "calendar of whole dates": (month(cell="May {}, 2024".format), "calendar"),
    "numbered clauses": (
        table(
            ["(i)", "Members shall moor only at the berth that was given to them in spring."],
            ["(ii)", "No engine may be run in the basin between ten at night and six."],
            ["(iii)", "The committee may move any boat that blocks the slipway or the crane."],
        ),
        "low-score",
    ),
    "names folded into columns": (
        table(
            *split("Abbot|Gale|Moss; Birch|Hale|Nash; Cole|Irwin|Oakes; Dunn|Judd|Pike; Eden|Kemp|")
        ),
        "low-score",
    ),
    "login": (table(["User", "<input>"], ["Password", "<input type=password>", "Forgot?"]), "form"),
    "login without labels beside": (
        table(
            ["Name", "Password"], ["<input>", "<input type=PASSWORD>"], ["Stay signed in", "Help"]
        ),
        "form",
    ),
    "contact form": (
        table(
            ["Name:", "<input> required"],
            ["Topic:", "<select><option>Sales<option>Repairs</select>"],
            ["Message:", "<textarea></textarea>"],
        ),
        "form",
    ),
    "navigation box": (
        table(
            f"<tr><th colspan=2>{link('Rivers of Wales')}",
            f"<tr><th>North<td>{links('Dee Conwy Clwyd Dwyryd')}",
            f"<tr><th>South<td>{links('Taff Usk Tawe Neath Ogmore')}",
            f"<tr><th>West<td>{links('Teifi Towy Cleddau')}",
        ),
        "navigation",
    ),
    "menu": (
        table(*(map(link, r) for r in split("Home|News|Shop; Jobs|Help|Press"))),
        "navigation",
    ),
    "pager": (
        table([link("Prev"), link("Up"), link("Next")], ["2. Setup", link("Home"), "4. Usage"]),
        "navigation",
    ),
    "bullets": (table(*(["•", t] for t in ("Free parking", "Dogs welcome", "Open late"))), "list"),
    "code in pre": (listing("<pre>{}</pre>"), "code-listing"),
    "code in spans": (listing("<span>{}</span>"), "code-listing"),
    "code in one row": (table(["<pre>1\n2</pre>", "<pre>a = 1\nb = 2</pre>"]), "too-few-rows"),
    "one column": (table(["Apples"], ["Pears"], ["Plums"]), "one-column"),
    "page": (
        table(
            "<tr><td colspan=2><h1>The Old Mill</h1>",
            [links("Home Rooms Prices Map", "<br>"), "<p>We are glad to have you here.</p>" * 6],
            "<tr><td colspan=2>Copyright The Old Mill",
        ),
        "navigation",
    ),
}
PLACES = ["{}", "<main><div><div><div><div><div><h2>About</h2>{}", "<table><tr><td>Menu<td>{}"]


@pytest.mark.parametrize("place", PLACES, ids=["bare", "deep", "in layout"])
@pytest.mark.parametrize("kind", DATA)
def test_a_data_table_is_genuine_wherever_it_stands(kind, place):
    [verdict] = verdicts(place.format(DATA[kind]))
    assert verdict.genuine, verdict.score
    assert verdict.table.is_leaf


@pytest.mark.parametrize("place", PLACES, ids=["bare", "deep", "in layout"])
@pytest.mark.parametrize("kind", LAYOUT)
def test_what_is_no_data_table_is_rejected_with_its_reason(kind, place):
    markup, reason = LAYOUT[kind]
    [verdict] = verdicts(place.format(markup))
    assert verdict.reason == reason, verdict.score
    assert 0 <= verdict.score < 0.5


def test_row_ratio_and_simple_matching_are_written_but_do_not_decide():
    [verdict] = verdicts(DATA["small numbers"])
    assert verdict.genuine
    assert (verdict.scores.ratio(), verdict.scores.simple_matching) == (0.0, True)


def test_the_threshold_trades_recall_for_precision():
    markup = DATA["attributes"]
    score = verdicts(markup)[0].score
    assert genuine(markup, min_score=score)
    [strict] = verdicts(markup, min_score=(score + 1) / 2)
    assert (strict.reason, strict.score) == ("low-score", score)


def test_a_table_scores_the_same_alone_and_in_a_batch():
    markups = [DATA["chinese"], LAYOUT["menu"][0], DATA["attributes"]]
    together = verdicts("<p>And</p>".join(markups))
    assert [each.score for each in together] == [verdicts(each)[0].score for each in markups]


def test_the_labels_in_wang_and_hus_attributes_are_not_read():
    plain = DATA["words under td"]
    marked = plain.replace("<table", '<table genuinetable="yes" tabletitle="Trees" tabid="7"')
    assert verdicts(marked)[0].score == verdicts(plain)[0].score


def test_a_table_is_found_below_many_rows_of_one_cell():
    assert genuine(table(*[["Notice"]] * 14, tr(*split(STOCK)[0], tag="th"), *split(STOCK)[1:] * 4))


@pytest.mark.parametrize(
    "markup",
    [
        "<table></table>",
        "<table><tr></tr><tr></tr></table>",
        table([""] * 20 + ["a", "b"], [""] * 20 + ["c", "d"]),
        table(["a", "b"], ["c"]),
        table(["<select><option>a</select>"] * 2, ["<select><option>b</select>"] * 2),
        table(["٣", "²"], ["\U0001f600", "৪২"]),
        table(["<b>" * 3000 + "a", "b"], ["<i>" * 3000 + "c", "d"]),
    ],
)
def test_an_odd_table_gets_a_score(markup):
    [verdict] = verdicts(markup)
    assert 0 <= verdict.score <= 1


@pytest.mark.parametrize(
    ("name", "indexes"),
    {
        "allotments": [4],
        "chess": [1],
        "ferries": [0, 1],
        "lamp": [0],
        "tea": [0],
        "weather": [0],
    }.items(),
)
def test_the_samples_data_tables_come_out_and_its_layout_does_not(name, indexes):
    markup = (ROOT / "sample" / "pages" / f"{name}.html").read_text()
    assert [found.index for found in genuine(markup)] == indexes
