import gzip
import tracemalloc
import zlib
from datetime import UTC, datetime

import brotli
import pytest

from tablejob.archives.codecs import zstd
from tests.archives.reading import read
from tests.archives.test_records import arc_records
from tests.building import gzipped, page, record, response
from tests.sheets.making import FORMATS, HARVEST

BODY = page().encode()


def chunked(data, end=b"\r\n", last=b"0\r\n\r\n"):
    chunks = (data[at : at + 50] for at in range(0, len(data), 50))
    return b"".join(b"%X" % len(chunk) + end + chunk + end for chunk in chunks) + last


@pytest.mark.parametrize(
    ("transfer", "content", "stored"),
    [
        ("chunked", None, chunked(BODY)),
        ("Chunked", None, chunked(BODY, end=b"\n", last=b"0\nExpires: never\n\n")),
        ("CHUNKED", "GZip", chunked(gzip.compress(BODY))),
        ("gzip, chunked", None, chunked(gzip.compress(BODY))),
        (None, "x-gzip", gzip.compress(BODY[:99]) + gzip.compress(BODY[99:])),
        (None, "gzip", b"\r\n" + gzip.compress(BODY)),
        (None, "deflate", zlib.compress(BODY)),
        (None, "deflate", zlib.compress(BODY, wbits=-15)),
        (None, "br", brotli.compress(BODY)),
        (None, "zstd", zstd.compress(BODY)),
        (None, "gzip, br", brotli.compress(gzip.compress(BODY))),
        *(("chunked", stale, BODY) for stale in ("gzip", "deflate", "br", "zstd", "UTF-8")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_body_is_decoded_as_far_as_its_bytes_bear_its_headers_out(transfer, content, stored):
    headers = {"Transfer-Encoding": transfer, "content-encoding": content, "Content-Length": "7"}
    (document,) = read(response(stored, headers=headers)).documents
    assert (document.body, document.truncated) == (BODY, False)


def test_a_plain_body_may_begin_like_a_chunk():
    body = b"a\r\n" + BODY
    assert read(response(body, headers={"Transfer-Encoding": "chunked"})).bodies == [body]


@pytest.mark.parametrize(
    "made",
    [
        response(BODY[:-20], fields={"WARC-Truncated": "length"}),
        response(BODY, fields={"WARC-Truncated": "disconnect"}),
        response(BODY.ljust(5 << 20), fields={"WARC-Truncated": "length"}),
        response(BODY.ljust(1 << 20)),
        response(b"\r\n" + BODY.ljust(1 << 20)),
        response(BODY[:-20], headers={"Content-Length": "9000"}),
        b"".join(arc_records([BODY.ljust(500 << 10)])),
        response(chunked(BODY)[:-30], headers={"Transfer-Encoding": "chunked"}),
        response(gzip.compress(BODY)[:-12], headers={"Content-Encoding": "gzip"}),
    ],
    ids=["length", "disconnect", "5 MiB", "1 MiB", "spare CRLF", "short", "ARC", "chunks", "gzip"],
)
def test_a_page_that_was_cut_off_is_kept_and_marked(made):
    (document,) = read(made).documents
    assert document.truncated
    assert document.body.startswith(BODY[:200])


@pytest.mark.parametrize(
    "made",
    [
        response(BODY + b"\n", fields={"WARC-Truncated": "length"}),
        response(BODY.upper() + b"\n<!-- served in 0.2 s -->", fields={"WARC-Truncated": "length"}),
        response(BODY[:-20], headers={"Content-Length": len(BODY) - 15}),
        response(BODY.ljust(500 << 10)),
    ],
    ids=["said to be cut", "with a last comment", "miscounted", "500 KiB in a WARC"],
)
def test_a_whole_page_is_not_marked_as_cut_off(made):
    assert not read(made).documents[0].truncated


@pytest.mark.parametrize("name", FORMATS)
def test_a_workbook_is_read_after_a_spare_line_end(name):
    body = FORMATS[name](HARVEST)
    length = len(body) if name == "csv" else None
    headers = {"Content-Type": "application/octet-stream", "Content-Length": length}
    found = read(gzipped(response(BODY), response(b"\r\n" + body, headers=headers)))
    assert (found.bodies, found.tally.counts["workbooks"]) == ([BODY, body], 1)


def segments(name, body, size):
    payload = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n" + body
    first, *others = (payload[at : at + size] for at in range(0, len(payload), size))
    fields = {"WARC-Record-ID": f"<urn:x:{name}>", "WARC-Segment-Number": "1"}
    yield record("response", first, fields=fields)
    for number, part in enumerate(others, 2):
        fields = {"WARC-Segment-Origin-ID": f"<urn:x:{name}>", "WARC-Segment-Number": str(number)}
        if number > len(others):
            fields["WARC-Segment-Total-Length"] = str(len(payload))
        yield record("continuation", part, fields=fields)


@pytest.mark.parametrize("tables_only", [False, True])
def test_the_segments_of_a_record_are_joined_even_with_others_between(tables_only):
    other = page("Millet").encode()
    mixed = zip(segments("a", BODY, 90), segments("b", other, 90), strict=True)
    records = [record("warcinfo", b"a: b"), *(each for pair in mixed for each in pair)]
    found = read(gzipped(*records), tables_only=tables_only)
    assert [(each.body, each.truncated) for each in found.documents] == [
        (BODY, False),
        (other, False),
    ]
    assert (found.tally.counts["records"], found.tally.counts["pages"]) == (len(records), 2)


def test_a_record_that_lacks_a_segment_ends_before_the_gap_and_is_marked():
    first, second, _, *rest = segments("a", BODY, 90)
    (document,) = read(gzipped(first, second, *rest)).documents
    assert (document.body, document.truncated) == (BODY[:136], True)


def test_joined_segments_are_held_to_the_limit():
    assert read(gzipped(*segments("a", BODY, 90)), max_document_bytes=200).reasons == ["too-large"]


@pytest.mark.parametrize(("written", "month"), [("2024-05", 5), ("2024", 1), ("2024-07-01", 7)])
def test_a_date_without_its_day_is_the_start_of_its_period(written, month):
    (document,) = read(response(BODY, fields={"WARC-Date": written})).documents
    assert document.fetched_at == datetime(2024, month, 1, tzinfo=UTC)


@pytest.mark.parametrize("kind", ["text/html", "application/xhtml+xml", "application/octet-stream"])
def test_html_in_a_conversion_record_is_a_page_but_text_that_quotes_it_is_not(kind):
    records = (record("conversion", BODY, content_type=each) for each in (kind, "text/plain"))
    found = read(gzipped(*records))
    assert (found.bodies, found.tally.status) == ([BODY], "done")


def test_a_body_that_cannot_be_decoded_is_an_error_but_no_damage_to_its_file():
    broken = gzip.compress(BODY)[:20] + bytes(range(200, 256)) * 3
    found = read(response(broken, headers={"Content-Encoding": "gzip"}) + response(BODY))
    assert (found.reasons, found.bodies, found.tally.status) == (["bad-body"], [BODY], "done")
    assert found.tally.counts["pages"] == 2


@pytest.mark.parametrize("coding", [None, "gzip", "br", "zstd"])
def test_a_page_past_the_limit_is_refused_without_being_held(coding):
    pack = {None: bytes, "gzip": gzip.compress, "zstd": zstd.compress}.get(coding)
    giant = b"<table>" + bytes(60 << 20)
    stored = pack(giant) if pack else brotli.compress(giant, quality=1)
    data = gzipped(response(stored, headers={"Content-Encoding": coding}), response(BODY))
    tracemalloc.start()
    found = read(data, max_document_bytes=1 << 20)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (found.reasons, found.bodies) == (["too-large"], [BODY])
    assert peak < 40 << 20


def test_the_limit_is_on_the_body_alone():
    assert read(response(BODY), max_document_bytes=len(BODY)).bodies == [BODY]
    assert read(response(BODY), max_document_bytes=len(BODY) - 1).reasons == ["too-large"]


def test_only_pages_are_documents():
    http = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n"
    pdf = {"WARC-Identified-Payload-Type": "application/pdf"}
    xhtml = {"WARC-Identified-Payload-Type": "application/xhtml+xml; charset=utf-8"}
    found = read(
        gzipped(
            *(record(kind, http + BODY) for kind in ("warcinfo", "request", "metadata", "revisit")),
            *(
                response(BODY, status=status)
                for status in ("404 Not Found", "301 Moved", "206 Part")
            ),
            response(BODY, headers={"Content-Type": "text/plain"}),
            response(b"%PDF-1.4", fields=pdf),
            response(b"\x89PNG\r\n", headers={"Content-Type": None}),
            record("resource", BODY, "http://a.example/resource", "text/html"),
            response(BODY, "http://a.example/upper", {"Content-Type": "TEXT/HTML;charset=x"}),
            response(BODY, "http://a.example/xhtml", {"Content-Type": "application/xhtml+xml"}),
            response(BODY, "http://a.example/detected", {"Content-Type": "text/xml"}, fields=xhtml),
            response(BODY, "http://a.example/unlabelled", {"Content-Type": None}),
            record("response", b"HTTP/1.1 100 Go\r\n\r\n" + http + BODY, "http://a.example/100"),
        )
    )
    names = [document.url.rpartition("/")[2] for document in found.documents]
    assert names == ["resource", "upper", "xhtml", "detected", "unlabelled", "100"]
    assert set(found.bodies) == {BODY}
    assert (found.tally.counts["records"], found.tally.counts["pages"]) == (16, 6)


def test_a_document_carries_what_its_records_say():
    headers = {
        "Content-Type": "text/html; charset=KOI8-R",
        "X-Robots-Tag": "noai",
        "X-Crawler-Content-Encoding": "gzip",
    }
    made = response(BODY, "http://a.example/", headers, fields={"WARC-Record-ID": "<urn:x:1>"})
    guess = b'languages-cld2: {"reliable":true,"languages":[{"code":"uk"},{"code":"en"}]}'
    about = record("metadata", guess, "http://a.example/")
    first, second = read(gzipped(made, about, response(BODY, "http://b.example/"), about)).documents
    assert (first.record_id, first.url) == ("<urn:x:1>", "http://a.example/")
    assert (first.charset, first.robots, first.media_type) == ("KOI8-R", "noai", "text/html")
    assert first.fetched_at == datetime(2025, 3, 4, 5, 6, 7, tzinfo=UTC)
    assert (first.language, second.language) == ("uk", None)
