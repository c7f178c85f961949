"""The compiled kernel is held to walk.py."""

import gc
import os
import subprocess
import sys
import tracemalloc
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablejob.archives.sniff import is_archive_name
from tablejob.html import dom
from tablejob.html.elements import ROLES
from tablejob.html.grid import lay_out
from tablejob.html.page import Page
from tests.building import ROOT, SAMPLE, rows_in, run_extract

pytestmark = pytest.mark.skipif(not dom.KERNEL, reason="the kernel is not built")

FACTS = ("index", "parent", "children", "caption", "strays", "attributes", "ancestors", "html")
CONTEXT = ("heading", "text_before", "text_after")


def everything(markup, reader):
    page = Page(markup, 200, reader)
    indexes = {table.identity: table.index for table in page.tables}

    def comparable(row):  # an identity is an address, which differs from parse to parse
        cells = [
            cell._replace(tables=[indexes[each] for each in cell.tables]) for cell in row.cells
        ]
        return row._replace(cells=cells)

    tables = [
        ([getattr(table, fact) for fact in FACTS + CONTEXT], list(map(comparable, table.rows)))
        for table in page.tables
    ]
    return page.title, page.language, page.base, page.robots, tables


_TAGS = st.sampled_from([*sorted(ROLES), "a", "img", "span", "svg", "math", "select", "x-y", "É"])
_ATTRIBUTES = st.sampled_from(
    [
        *(
            "",
            "",
            "",
            " hidden",
            " href",
            " href='/a b'",
            " alt=' a\u00a0b '",
            " class=c color=red",
        ),
        *(" colspan=2", " rowspan=0", " rowspan=3 colspan=3", " style", " style='display:none'"),
        *(" style='a:b; Display : NONE !important'", " style='display:none;display:'"),
        *(" style='display:nonesuch'", " style='display'", " style=';;display:none-'"),
    ]
)
_PIECES = st.one_of(
    st.sampled_from(["<table>", "<tr>", "<td>", "<td>", "</table>", "<!--c-->", "<TABLE", "&#13;"]),
    st.builds("<{}{}>".format, st.one_of(_TAGS, st.sampled_from(["td", "tr"])), _ATTRIBUTES),
    st.builds("</{}>".format, _TAGS),
    st.text(" \t\n\x0b\x1c\x85\xa0\u1680\u2003\u200b\u2028\u3000\0aé日👍", max_size=6),
    st.just("word " * 70),
)


@given(st.lists(_PIECES, min_size=10, max_size=60).map("".join))
def test_both_walks_read_any_tag_soup_alike_and_its_grids_are_rectangular(soup):
    markup = f"<table><tr><td>{soup}".encode()
    assert everything(markup, dom.KERNEL) == everything(markup, dom.PLAIN)
    for table in Page(markup, 200).tables:
        assert len(set(map(len, lay_out(table.rows, 1 << 20).texts(1 << 20)))) <= 1


@pytest.mark.parametrize(
    "tag", [b"<table>", b"<TaBlE\n", b"<table/", b"<tablet>", b"<table", b"<tab"]
)
def test_both_walks_find_a_table_tag_wherever_it_lies(tag):
    for before in range(300):
        for after in (0, 1, 200):
            page = b"." * before + tag + b"." * after
            assert dom.KERNEL.has_table(page) == dom.PLAIN.has_table(page)


def test_both_walks_agree_on_what_is_utf8():
    edges = b"a\x7f\x80\x8f\x90\x9f\xa0\xbf\xc1\xc2\xe0\xed\xef\xf0\xf4\xf5"
    for sequence in product(edges, repeat=4):
        page = b"." * (sum(sequence) % 40) + bytes(sequence) + b"." * (sequence[0] % 2 * 20)
        assert dom.KERNEL.is_utf8(page) == dom.PLAIN.is_utf8(page)


def test_both_walks_spell_a_tag_as_its_namespace_does():
    markup = "<table><td><foreignObject></foreignObject><svg><foreignObject>"
    assert everything(markup, dom.KERNEL) == everything(markup, dom.PLAIN)


def test_both_walks_give_up_on_context_at_the_same_node():
    for count in range(995, 1003):
        markup = f"<p>far</p>{'<i></i>' * count}<table></table>{'<br>' * count}far"
        assert everything(markup, dom.KERNEL) == everything(markup, dom.PLAIN)


def test_the_kernel_keeps_no_memory():
    markup = b"".join(file.read_bytes() for file in (ROOT / "sample" / "pages").iterdir())
    tracemalloc.start()
    sizes = []
    for _ in range(3):
        for _ in range(50):
            everything(markup, dom.KERNEL)
        gc.collect()
        sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert sizes[2] - sizes[1] < 2000


def assert_the_plain_path_writes_the_same(inputs, folder):
    run_extract(inputs, folder / "tuned", keep="all")
    script = "from tests.building import *; import sys; "
    script += "run_extract(sys.argv[2:], sys.argv[1], keep='all')"
    command = [sys.executable, "-c", script, folder / "plain", *inputs]
    subprocess.run(command, env={**os.environ, "TABLEJOB_PLAIN": "1"}, cwd=ROOT, check=True)
    assert {row["kernel"] for row in rows_in(folder / "plain", "inputs")} == {False}
    assert rows_in(folder / "tuned") == rows_in(folder / "plain") != []


def test_the_plain_path_writes_the_same_rows(tmp_path):
    assert_the_plain_path_writes_the_same([SAMPLE], tmp_path)


@pytest.mark.slow
@pytest.mark.corpus
def test_the_plain_path_writes_the_same_rows_for_all_shared_pages(data, tmp_path):
    archives = [file for file in sorted(data.glob("*/*")) if is_archive_name(file.name)]
    assert_the_plain_path_writes_the_same(archives, tmp_path)
