import pytest

from tablejob import extract_tables

TABLE = "<table><tr><td>cell</td></tr></table>"


def tables(html, **changes):
    return extract_tables(html, detector="all", structure=False, **changes)


def test_the_index_counts_all_tables_but_only_leaves_come_out():
    found = tables(f"<table><tr><td>{TABLE}<td>{TABLE}</table>{TABLE}")
    assert [(table.table_index, table.is_leaf) for table in found] == [
        (1, True),
        (2, True),
        (3, True),
    ]


@pytest.mark.parametrize("html", ["", "<tablet>", f"<!--{TABLE}-->", f"<script>'{TABLE}'</script>"])
def test_what_only_looks_like_a_table_is_none(html):
    assert tables(html) == []


def test_a_table_carries_the_context_of_its_page():
    (table,) = tables(
        "<html lang='pt-BR'><title> Rios &amp; lagos\n</title><meta name=ROBOTS content='noai'>"
        "<h1>Geografia</h1><h2>Os <i>rios</i></h2><h3><img src=x></h3><p>Veja<script>x</script>:"
        "<table><caption>Extensão</caption><tr><td>km</table><p>Fonte:<p hidden>x</p><p>nossa"
    )
    assert (table.page_title, table.language, table.robots) == ("Rios & lagos", "pt", "noai")
    assert (table.heading, table.caption) == ("Os rios", "Extensão")
    assert (table.text_before, table.text_after) == ("Geografia Os rios Veja:", "Fonte: nossa")


def test_absent_context_is_null():
    (table,) = tables(f"<svg><title>icon</title></svg>{TABLE}")
    context = (
        "page_title",
        "language",
        "caption",
        "heading",
        "text_before",
        "text_after",
        "robots",
    )
    assert [getattr(table, name) for name in context] == [None] * len(context)


def test_the_text_on_each_side_is_the_nearest_300_characters():
    (table,) = tables(f"<p>{'a' * 500}<b>end</b></p>{TABLE}<p>start{'z' * 500}")
    assert (table.text_before, table.text_after) == ("a" * 297 + "end", "start" + "z" * 295)


def test_each_table_has_the_heading_above_itself():
    found = tables(f"{TABLE}<h2>One</h2>{TABLE}{TABLE}<h2>Two</h2><h3></h3>{TABLE}<h2>Three</h2>")
    assert [table.heading for table in found] == [None, "One", "One", "Two"]


@pytest.mark.parametrize(
    ("tag", "code"),
    [("EN_us", "en"), ("deu", "de"), ("ger", "de"), ("iw", "he"), ("tl", "tl"), ("fil", "fil")]
    + [(tag, None) for tag in ("", "und", "{{lang}}", "english")],
)
def test_the_language_is_a_two_letter_code_where_there_is_one(tag, code):
    assert tables(f"<html lang='{tag}'>{TABLE}")[0].language == code


@pytest.mark.parametrize(
    ("head", "href", "url"),
    [
        ("", " c?x=1&amp;y ", "https://site.example/a/c?x=1&y"),
        ("", "../up", "https://site.example/up"),
        ("", "/root", "https://site.example/root"),
        ("", "/a/../root", "https://site.example/root"),
        ("", "#part", "https://site.example/a/b?q#part"),
        ("", "//other.example/", "https://other.example/"),
        ("", "mailto:a@site.example", "mailto:a@site.example"),
        ("", "http://[broken", "http://[broken"),
        ("<base target=x><base href='/base/'>", "c", "https://site.example/base/c"),
    ],
)
def test_links_are_made_absolute(head, href, url):
    html = f"{head}<table><tr><td>a<td><a href='{href}'>b</a><a href='{href}'>again</a></table>"
    assert tables(html, url="https://site.example/a/b?q")[0].links == [(0, 1, url)]


def test_scripts_anchors_and_hidden_links_are_no_links():
    html = "<table><td><a href='JavaScript:go()'>a</a><a name=b>b</a><a hidden href=c>c</a>"
    assert tables(html, url="https://site.example/")[0].links == []


def test_the_markup_is_the_tables_own_and_can_be_left_out():
    assert tables(f"<p>x{TABLE}y")[0].html == "<table><tbody><tr><td>cell</td></tr></tbody></table>"
    assert tables(TABLE, markup=False)[0].html is None
