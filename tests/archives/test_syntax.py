from hypothesis import given
from hypothesis import strategies as st

from tablejob.archives.syntax import _simple_fields, fields_by_warcio, parse_headers

PARTS = [b"Name", b"x", b":", b": ", b" ", b"\t", b"\r", b"\xe9", b"\r\nA: b", b"\nC:d", b"\r\n e"]


@given(st.lists(st.lists(st.sampled_from(PARTS), max_size=6), max_size=30))
def test_the_short_cut_for_simple_headers_gives_what_warcio_does(blocks):
    for parts in blocks:
        block = b"HTTP/1.1 200 OK\r\nFirst: 1" + b"".join(parts) + b"\r\n\r\n"
        assert _simple_fields(block) in (None, fields_by_warcio(block))


def test_folded_and_repeated_fields_are_joined():
    block = b"HTTP/1.1 200 OK\r\nX-Robots-Tag: noai,\r\n nofollow\r\nx-robots-tag: noindex\r\n\r\n"
    assert parse_headers(block) == {"x-robots-tag": "noai, nofollow, noindex"}
