"""A pruned page gives what the whole page does."""

import os
import random

import pytest

from tablejob import Settings
from tablejob.archives.sniff import is_archive_name
from tablejob.core.compiled import COMPILED
from tablejob.core.document import Document
from tablejob.core.tally import Tally
from tablejob.html.cut_marks import CutMet
from tablejob.html.page import Page
from tablejob.html.source import html_with_tables, read_page
from tablejob.pipeline.reading import find_inputs, read_input
from tests.html.soups import everything, soup

if not COMPILED:
    pytest.skip("only compiled code prunes", allow_module_level=True)

from tablejob.html.pruning.prune import pruned

SOUPS = int(os.environ.get("TABLEJOB_SOUPS", 1500))
TABLE = "<table><tr><td>a<td>b</table>"
PROSE = "<p>" + "letters " * 50 + "</p>"
MENU = "<ul>" + "<li><a href=x>far</a>" * 20 + "</ul>"


def is_cut_and_equal(html, only_grids=False):
    """Holds the page to the whole one, and gives whether the pruned one was enough."""
    whole, shorter = everything(Page(html, 200)), pruned(html, only_grids)
    if shorter is None:
        assert whole[-1] == []
        return False
    try:
        assert everything(Page(shorter, 200, shorter is not html)) == whole
    except CutMet:
        return False
    return len(shorter) < len(html)


def test_misnested_markup_gives_the_same_pruned_and_whole():
    assert sum(is_cut_and_equal(soup(seed)) for seed in range(SOUPS)) > SOUPS / 2
    assert sum(is_cut_and_equal(soup(seed), True) for seed in range(SOUPS)) > SOUPS / 20


def test_a_broken_style_sheet_hides_the_same_pruned_and_whole():
    rules = [".k{display:none}", ".k{display:block}", "a{top:0}", "b{left:0}"]
    scraps = [
        "}",
        "{",
        ";",
        "/*",
        "*/",
        "/",
        "*",
        ".k",
        ",",
        "@media (min-width:9px){",
        "@import x;",
    ]
    shortened = 0
    for seed in range(SOUPS):
        draw = random.Random(seed)
        sheet = "".join(draw.choices(rules * 3 + scraps, k=draw.randint(2, 9)))
        page = f"<style>{sheet}</style><table><td><i class=k>k</i>9</table>"
        shortened += is_cut_and_equal(page.encode())
    assert shortened > SOUPS / 4


def test_what_lies_far_from_every_table_goes_and_the_last_heading_stays():
    html = f"<body><h1>Site</h1>{MENU}<h2>Near</h2>{MENU}{PROSE}{TABLE}{PROSE}{MENU}".encode()
    assert is_cut_and_equal(html)
    assert b"Near" in pruned(html)
    assert b"far" not in pruned(html)
    assert b"Site" not in pruned(html)


def test_a_walk_that_meets_a_cut_gets_the_whole_page():
    unseen = PROSE.replace("<p>", "<p style='display : none'>")
    html = f"<p>first</p>{MENU}{unseen}{TABLE}".encode()
    assert not is_cut_and_equal(html)
    assert read_page(html, 200, lambda page: page.tables()[0].text_before()).startswith("first")


@pytest.mark.parametrize("rows", ["<tr><td>a<td>b", "<tr><td>a<tr><td>b"])
def test_the_context_of_one_row_or_column_can_be_cut_and_is_still_there_if_asked_for(rows):
    html = f"<body>{PROSE}<table>{rows}</table>{PROSE}".encode()
    assert b"letters" in pruned(html)
    assert b"letters" not in pruned(html, True)
    assert "letters" in read_page(html, 200, lambda page: page.tables()[0].text_after(), True)


def test_the_context_of_a_grid_always_stays():
    html = f"<body>{MENU}{PROSE}{TABLE}<table><tr><td>a<td>b<tr><td>c</table>".encode()
    assert b"letters" in pruned(html, True)
    assert b"far" not in pruned(html, True)


def test_a_table_in_a_script_is_not_parsed_at_all():
    assert pruned(f"<script>'{TABLE}'</script><!--{TABLE}-->".encode()) is None


@pytest.mark.corpus
@pytest.mark.slow
def test_every_shared_page_gives_the_same_pruned_and_whole(data):
    folders = ("commoncrawl", "filings", "formats", "wang-hu", "web", "wikipedia")
    files = [str(f) for name in folders for f in (data / name).iterdir() if is_archive_name(f.name)]
    documents = (
        found
        for item in find_inputs(files, Settings())[0]
        for found in read_input(item, Settings(), Tally(), tables_only=True)
        if isinstance(found, Document) and not found.is_workbook
    )
    assert sum(map(is_cut_and_equal, filter(None, map(html_with_tables, documents)))) > 900
