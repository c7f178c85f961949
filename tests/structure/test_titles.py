import pytest

from tablejob import Table, extract_tables
from tests.structure.tables import GROCERIES, markup, parsed, table

CROPS = ("#Crop|#Field|#Soil", "Barley|North|clay", "Wheat|South|loam", "Oats|River|sand")
MEDALS = ("#Medal|#Rower", "Gold|Ida Brook", "Silver|Una Marsh", "Bronze|Eva Thorn")
PROSE = "<p>The harvest was late this year, and the rain did not help us at all.</p>"
ESSAY = f"<p>{'We walked over every field and dug a hole in each corner of it. ' * 8}</p>"


def title_under(before):
    return table(*CROPS, before=before).title


@pytest.mark.parametrize(
    ("before", "title"),
    [
        ("", None),
        ("<h2>Soils</h2>", "Soils"),
        (f"<h2>Soils</h2>{PROSE}", "Soils"),
        (f"<h2>Soils</h2>{ESSAY}{ESSAY}", "Soils"),
        (f"<h2>Farm</h2>{PROSE}<h3>Soils</h3>{PROSE}", "Soils"),
        (f"<h1>Farm</h1>{PROSE}<p><b>Soils</b></p>", "Soils"),
        (f"<h1>Farm</h1>{PROSE}<div class=panel-title>Soils</div>", "Soils"),
        (f"<h1>Farm</h1>{PROSE}<details><summary>Soils</summary>", "Soils"),
        (f"<h1>Farm</h1>{PROSE}<figure><figcaption>Soils</figcaption>", "Soils"),
        (f"{PROSE}<p>Soils by field</p>", "Soils by field"),
        (f"{PROSE}<p>Table 2</p><p>Soils by field</p>", "Table 2 Soils by field"),
        (f"{PROSE}<center><b>Home Farm<br>Soils by field</b></center>", "Home Farm Soils by field"),
        ("<ul><li>Home<li>Shop<li>About</ul>Soils<br>(top layer)", "Soils (top layer)"),
        (markup("<b>Soils by field</b>"), "Soils by field"),
        (f"<h3><button>Soils</button></h3>{ESSAY}", "Soils"),
        (f"<h2>Farm</h2>{PROSE}<p><b>Tap water and soils</b></p>", "Tap water and soils"),
    ],
)
def test_the_text_that_introduces_a_table_is_its_title(before, title):
    assert title_under(before) == title


@pytest.mark.parametrize(
    "earlier",
    [
        markup(*MEDALS),
        markup(*MEDALS, "<b>All rowers</b>*2"),
        markup(*MEDALS * 9),
        markup("<h3>Gold</h3>|<h3>Silver</h3>", "Ida Brook|Una Marsh", "Leeds|<h4>York</h4>"),
        markup("Ida Brook", "Una Marsh", "Eva Thorn", "Ann Reed"),
        markup("Umpire|Ann Reed"),
    ],
)
def test_another_tables_cell_is_no_title(earlier):
    assert title_under(f"<h2>Junior final</h2>{earlier}") == "Junior final"
    assert title_under(earlier) is None


@pytest.mark.parametrize(
    "between",
    [
        "<div class=hint>Swipe to see more</div>",
        "<div class=tableScrollHint><b>Tabulku lze posouvat</b></div>",
        "<p><b>← Scroll right for more columns</b></p>",
        "<button>Download as CSV</button>",
        "<a class='btn primary' href=/csv><b>Export</b></a>",
        "<div role=button><b>Expand all</b></div>",
        "<label>Show <select><option>10<option>25</select> entries</label>",
        "<nav><b>Older results</b></nav>",
        "<style>.phones{display:none}</style><p class=phones><b>Turn your phone</b></p>",
        "<div class=hatnote>Main article: <a href=/s3>Harbour Tales (season 3)</a></div>",
        "<div role=note>For the novel, read Harbour Tales.</div>",
        "<dl><dd><i>See also: Tides</i></dl>",
        "<figure><img src=a.png><figcaption>Our barn</figcaption></figure>",
    ],
)
@pytest.mark.parametrize("prose", ["", PROSE, ESSAY])
def test_a_button_a_hint_or_a_hat_note_is_no_title(prose, between):
    assert title_under(f"<h2>Bike hire prices</h2>{prose}{between}") == "Bike hire prices"
    assert title_under(between) is None


@pytest.mark.parametrize(
    "before",
    [
        "<h2>Soils<span class=mw-editsection>[<a href=/e>edit</a>]</span></h2>",
        "<p><b>Soils<sup>[<a href=#n>1</a>]</sup></b></p>",
        f"{PROSE}<b>So\xadils</b> <button>+</button>",
    ],
)
def test_a_title_is_clean_text(before):
    assert title_under(before) == "Soils"


def test_a_caption_comes_before_a_title_row_and_that_before_a_heading():
    page = "<h2>Farm</h2>" + markup("#Our soils*3", *CROPS)
    assert parsed(page).title == "Our soils"
    captioned = parsed(page.replace("<table>", "<table><caption>Survey</caption>"))
    assert (captioned.title, captioned.notes) == ("Survey", ["Our soils"])
    hinted = parsed(page.replace("<table>", "<table><caption>Swipe to see more</caption>"))
    assert hinted.title == "Our soils"


def test_a_numbered_line_comes_before_a_title_row():
    rows = ("#Our soils*3", *CROPS)
    assert table(*rows, before="<p>Table IV. Survey</p>").title == "Table IV. Survey"
    assert table(*rows, before="<p>Exhibition plots</p>").title == "Our soils"


@pytest.mark.parametrize(
    ("after", "title"),
    [
        ("</div> <figcaption>Table 1: Soils</figcaption></figure>", "Table 1: Soils"),
        ("</div><figcaption>Source: our survey</figcaption></figure>", "Farm"),
        ("</div></figure><figure><figcaption>Table 2: Yields</figcaption>", "Farm"),
    ],
)
def test_a_numbered_caption_may_stand_below_in_the_tables_own_figure(after, title):
    assert table(*CROPS, before="<h2>Farm</h2><figure><div>", after=after).title == title


def test_a_row_that_heads_only_the_first_section_yields_to_the_heading():
    assert table(*GROCERIES[1:], before="<h2>Market</h2>").title == "Market"


def test_a_table_joined_with_its_header_takes_the_title_above_both():
    body = markup("Barley|12|1.5", "Wheat|14|2.5", "Oats|9|3.5", "Rye|7|4.5")
    page = f"{PROSE}<p><b>Yields</b></p>{markup('#Crop|#Tonnes|#Hectares')}{body}"
    [found] = extract_tables(page)
    assert (found.cells[0][0], found.title) == ("Crop", "Yields")


def test_a_table_without_its_page_is_titled_by_its_heading():
    found = Table(cells=[["Crop", "Tonnes"], ["Oats", "9"], ["Rye", "7"]], heading="Yields")
    assert found.to_pandas().attrs["title"] == "Yields"
