from urllib.parse import urljoin

from hypothesis import given
from hypothesis import strategies as st

from tablejob.core.buffers import Buffer
from tablejob.html.links import Resolver

BASES = ["https://a.example/b/c;p?q#f", "http://a.example", "http://a//b/../c/", "", "dns:x"]
PARTS = ["http://h", "https://", "/", "/", "a", "b.c", "é", ".", "..", "?", "#", ";", ":", "\t"]
PARTS += ["//", "../", "./", "[", "\u3000", "x=1"]


@given(st.sampled_from(BASES), st.lists(st.lists(st.sampled_from(PARTS), max_size=7), max_size=30))
def test_the_short_cut_for_simple_links_gives_what_urljoin_does(base, links):
    resolver = Resolver(base, None)
    for href in map("".join, links):
        written, out = Buffer(), Buffer()
        written.write(href.encode())
        resolver.write(written, 0, written.size, out)
        try:
            assert out.decoded(0, out.size) == urljoin(base, href.strip())
        except ValueError:
            assert out.decoded(0, out.size) == href.strip()
