from urllib.parse import urljoin

from hypothesis import given
from hypothesis import strategies as st

from tablejob.html.links import absolute

BASES = ["https://a.example/b/c;p?q#f", "http://a.example", "http://a//b/../c/", "", "dns:x"]
PARTS = ["http://h", "https://", "/", "/", "a", "b.c", "é", ".", "..", "?", "#", ";", ":", "\t"]


@given(st.sampled_from(BASES), st.lists(st.lists(st.sampled_from(PARTS), max_size=7), max_size=30))
def test_the_short_cut_for_simple_links_gives_what_urljoin_does(base, links):
    for href in map("".join, links):
        assert absolute(base, href) == urljoin(base, href.strip())
