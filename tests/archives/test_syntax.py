from tablejob.archives.syntax import parse_headers


def test_folded_and_repeated_fields_are_joined():
    block = b"HTTP/1.1 200 OK\r\nX-Robots-Tag: noai,\r\n nofollow\r\nx-robots-tag: noindex\r\n\r\n"
    assert parse_headers(block) == {"x-robots-tag": "noai, nofollow, noindex"}
