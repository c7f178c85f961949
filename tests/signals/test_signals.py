from datetime import UTC, datetime

import pytest

from tablejob import extract_tables
from tablejob.table import worked_out_signals
from tests.structure.tables import QUARTERS, markup, table

FAR = "<div><p>" + "The tide comes in twice a day. " * 30 + "</p></div>"
BY = "https://creativecommons.org/licenses/by/4.0/"
GERMAN = (
    "#Fähre|#Bemerkung",
    "Möwe|Fährt nur bei gutem Wetter und nimmt keine Fahrzeuge mit",
    "Seeschwalbe|Verkehrt täglich zwischen dem Hafen und der Insel",
)


def on_page(head="", before="", after=""):
    page = f"<html><head>{head}</head><body>{before}{FAR}{markup(*QUARTERS)}{FAR * 2}{after}"
    return extract_tables(page, url="https://ferries.example/a/b")[0]


def test_the_language_of_the_text_stands_in_for_one_that_is_not_declared():
    assert (table(*GERMAN).text_language, table(*GERMAN).language) == ("de", "de")
    declared = table(*GERMAN, before="<html lang=en>")
    assert (declared.text_language, declared.language) == ("de", "en")


def test_figures_alone_have_no_language_but_that_of_the_lines_around_them():
    rows = "1|2|3", "4|5|6"
    assert table(*rows).text_language is None
    before = "<p>Voici le nombre de passagers que nous avons comptés chaque jour dans le port.</p>"
    assert table(*rows, before=before).text_language == "fr"


def test_the_shares_are_of_the_tidy_texts():
    found = table("#Boat|#Crew|#Spare", "Tern|4|", "Skua||", "Gull|6|", "Auk|7|")
    assert (found.empty_share, found.numeric_share) == (1 / 8, 3 / 8)


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("Write to ida.brook@harbour.example", ["email"]),
        ("+44 20 7946 0958", ["phone"]),
        ("(202) 555-0143", ["phone"]),
        ("Tel. 555 0143", ["phone"]),
        ("GB82 WEST 1234 5698 7654 32", ["iban"]),
        ("4111 1111 1111 1111", ["card"]),
        ("4111111111111111", ["card"]),
        ("203.0.113.45", ["ip"]),
        ("2001:db8::8a2e:370:7334", ["ip"]),
        ("GB82 WEST 1234 5698 7654 33", []),
        ("4111 1111 1111 1112", []),
        ("978-3-16-148410-0", []),
        ("1.12.0.3", []),
        ("01.02.2031 14:30", []),
        ("1 250 000", []),
        ("logo@2x.png", []),
        ("1998-2004", []),
    ],
)
def test_personal_data_is_flagged_and_left_as_it_is(text, kinds):
    found = table("#Name|#Detail", f"Ida|{text}", "Una|none")
    assert (found.personal_data, found.cells[1][1]) == (kinds, text)


def test_bare_digits_are_a_phone_number_by_their_header():
    assert table("#Name|#Telefon", "Ida|5550143", "Una|5550144").personal_data == ["phone"]
    assert table("#Town|#People", "Aske|5550143", "Brill|5550144").personal_data == []


@pytest.mark.parametrize(
    ("around", "why"),
    [
        ("<main>", None),
        ("<nav>", "margin"),
        ("<footer><div>", "margin"),
        ("<div role=complementary>", "margin"),
        ("<div id=sidebar2>", "margin"),
        ("<header>", "margin"),
        ("<article><header>", None),
        ("<div class='page has-sidebar'>", None),
        ("<div class=sidebar-first><main>", None),
        ("<div hidden>", "hidden"),
        ("<style>.shut{display:none}</style><div class=shut>", "hidden"),
        ("<div role=tabpanel hidden>", None),
        ("<div class=tabs><div style='display:none'>", None),
        ("<div hidden id=CookieSettings>", "consent"),
        ("<div class='post tag-cookie'>", None),
    ],
)
def test_furniture_is_told_by_what_stands_around_it(around, why):
    assert table(*QUARTERS, before=around).boilerplate == why


def test_a_list_of_cookies_is_told_in_any_language():
    assert table("#名前|#期間", "_ga|2年", "PHPSESSID|セッション").boilerplate == "consent"


@pytest.mark.parametrize(
    ("place", "address"),
    [
        ({"head": "<link rel=license href=/terms>"}, "https://ferries.example/terms"),
        ({"head": f"<link rel=copyright href='{BY[6:]}'>"}, BY),
        ({"head": f"<meta name=DCTERMS.license content='{BY}'>"}, BY),
        ({"head": f'<script type=application/ld+json>{{"license": "{BY}"}}</script>'}, BY),
        ({"after": f"<div><a rel='nofollow license' href='{BY}'>Terms</a></div>"}, BY),
        ({"after": f"<footer><a href='{BY}'>Terms</a></footer>"}, BY),
        ({"after": f"<p>Photo: <a href='{BY}'>CC BY</a></p>"}, None),
        ({"after": f"<figure><a rel=license href='{BY}'>CC BY</a></figure>"}, None),
        ({"head": "<meta name=dc.rights content='All rights reserved'>"}, None),
    ],
)
def test_the_licence_is_the_one_that_the_page_declares(place, address):
    assert on_page(**place).license == address


@pytest.mark.parametrize(
    "place",
    [
        {
            "head": "<meta property=article:published_time content=2031-06-01T09:00:00+02:00>"
            "<meta property=article:modified_time content=2031-06-03>"
        },
        {
            "after": '<script type="application/ld+json">{"@graph": ['
            '{"@type": "Review", "datePublished": "2020-01-01"}, {"@type": "WebPage",'
            '"datePublished": "2031-06-01T07:00Z", "dateModified": "2031-06-03"}]}</script>'
        },
        {
            "before": "<div><time itemprop=datePublished datetime='2031-06-01 07:00'></time>"
            "<meta itemprop=dateModified content=2031/06/03></div>"
        },
    ],
)
def test_the_dates_are_given_in_utc(place):
    found = on_page(**place)
    assert found.published_at == datetime(2031, 6, 1, 7, tzinfo=UTC)
    assert found.modified_at == datetime(2031, 6, 3, tzinfo=UTC)


@pytest.mark.parametrize(
    "head",
    [
        "<meta name=date content=03/04/2031>",
        "<meta name=date content=1970-01-01>",
        "<meta itemprop=datePublished content=2031-01-01>"
        "<meta itemprop=datePublished content=2031-02-02>",
        '<script type=application/ld+json>{"datePublished": </script>',
    ],
)
def test_a_date_in_doubt_is_none(head):
    assert on_page(head).published_at is None


def test_the_signals_of_the_text_can_be_worked_out_later():
    whole, bare = table(*GERMAN), table(*GERMAN, structure=False)
    assert bare.text_language is None
    signals = worked_out_signals(bare)
    assert signals == {name: getattr(whole, name) for name in signals}
