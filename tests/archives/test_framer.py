"""The compiled framing, held to the general path. `--hypothesis-profile fuzz` runs at length."""

import gzip
import zlib
from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablejob.archives import members, sniff
from tablejob.core.compiled import COMPILED
from tests.archives.reading import read
from tests.building import gzipped, page, response
from tests.sheets.making import HARVEST, xlsx

compiled_only = pytest.mark.skipif(not COMPILED, reason="the framer is not compiled")

PROSE = b"<!DOCTYPE html><p>No <label>table</label> here"
GUESS = b'languages-cld2: {"languages":[{"code":"fi"}]}'
BODIES = [
    *[PROSE] * 6,
    *[page().encode()] * 3,
    *(page().encode(encoding) for encoding in ("utf-16", "utf-16le", "utf-16be")),
    *(b"", b"<", b"<p><table", b"\xef\xbb\xbf\n<p>", b"a,b\n1,2\n3,4\n", b"<p>" + b"long " * 900),
    *(gzip.compress(page().encode()), b"4\r\n<tab\r\n3\r\nle>\r\n0\r\n\r\n", b"\x1f\x8b\x08junk"),
    *(xlsx(HARVEST), b"\r\n" + xlsx(HARVEST), b"<?xml version='1.0'?><Error/>"),
    b'<ss:Workbook xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet"><ss:Table/>',
]
STATUSES = [b"HTTP/1.0 200", b"HTTP/2 200", b"HTTP/1.1 404 No", b"HTTP/1.1 2000", b"ICY 200", b""]
STATUSES += [b"HTTP/1.1 100 Go\r\n\r\nHTTP/1.1 200 OK", b"http/1.1 301", b"HTTP/1.1 20"]
TYPES = [b"text/html", b"TEXT/HTML; charset=utf-16", b"application/xhtml+xml", b"text/csv", b""]
TYPES += [b"text/html; a, image/png", b"text/htmlx", b"text/html\r\n x", b"application/pdf"]
HTTP_LINES = [b"Content-Encoding: gzip", b"transfer-encoding: chunked", b" ", b"no colon"]
HTTP_LINES += [b"Content-Disposition: a; filename=a.csv", b"Content-Type : text/css", b"A: b\n"]
WARC_LINES = [b"Content-Length: 3", b"WARC-Type: request", b" folded", b"A: WARC/1.0", b"B: \xff"]
WARC_LINES += [b"WARC-Segment-Number: 1", b"WARC-Truncated: time", b"C: d\n"]


def seldom(chance, usual, odd):
    return chance.choice(odd) if chance.random() < 0.06 else usual


def lines(chance, first, fields, odd):
    fields = [*fields, *seldom(chance, [], [[line] for line in odd])]
    chance.shuffle(fields)
    return b"\r\n".join([first, *fields, b"", b""])


def made_record(chance, kind, payload, url):
    length = len(payload) + seldom(chance, 0, [0, 0, -2, 1, 4, 90])
    fields = [b"WARC-Type: " + kind, b"Content-Length: %d" % length, b"WARC-Target-URI: " + url]
    if chance.random() < 0.5:
        fields.append(b"WARC-Identified-Payload-Type: " + seldom(chance, TYPES[0], TYPES))
    header = lines(
        chance, seldom(chance, b"WARC/1.0", [b"WARC/1.1", b"WARC/0.18"]), fields, WARC_LINES
    )
    return header + payload + seldom(chance, b"\r\n\r\n", [b"", b"\r\n", b"\n\n", b"\r\n" * 3])


def made_visit(chance):
    url = b"http://farm.example/" + chance.choice([b"", b"", b"a.csv"])
    declared = b"Content-Type: " + chance.choice([TYPES[0]] * 15 + TYPES)
    head = lines(chance, seldom(chance, b"HTTP/1.1 200 OK", STATUSES), [declared], HTTP_LINES)
    kinds = [b"resource", b"Response", b"revisit", b"conversion", b"re-sponse"]
    visit = [
        made_record(chance, b"request", b"GET /", url),
        made_record(chance, seldom(chance, b"response", kinds), head + chance.choice(BODIES), url),
        made_record(chance, b"metadata", seldom(chance, GUESS, [b'{"Envelope":1}']), url),
    ]
    return chance.sample(visit, chance.randint(1, 3)) if chance.random() < 0.2 else visit


def edited(chance, data):
    at = chance.randrange(len(data) + 1)
    new = chance.choice([b"", b"\r\n", b"\n", b":", b"\0", chance.randbytes(3)])
    return data[:at] + new + data[at + chance.choice([0, 1, 2, 50, len(data)]) :]


def with_header_checksum(member, error):
    header = member[:3] + b"\x02" + member[4:10]
    return header + ((zlib.crc32(header) + error) & 0xFFFF).to_bytes(2, "little") + member[10:]


def made_member(chance, record):
    if chance.random() < 0.03:
        record = edited(chance, record)
    member = gzip.compress(record, 1, mtime=0)
    if chance.random() > 0.04:
        return member
    odd = [edited(chance, member), gzipped(record[:70], record[70:]), gzipped(record * 2, b"")]
    return chance.choice([*odd, with_header_checksum(member, chance.randrange(2))])


def outcome(data, tables_only):
    found = read(data, tables_only=tables_only, max_document_bytes=4000)
    return found.documents, found.problems, +found.tally.counts, found.tally.status


def compare_paths(seed):
    """Gives how many records the framer handed over, and how many pages it skipped."""
    chance, taken = Random(seed), Counter()
    visits = (made_visit(chance) for _ in range(chance.randint(1, 12)))
    data = b"".join(made_member(chance, record) for visit in visits for record in visit)
    usual_records = members.Members.usual_records

    def counted(*arguments):
        for item in usual_records(*arguments):
            is_skipped = isinstance(item, members.Skipped)
            taken.update({"skipped": item.pages} if is_skipped else {"handed over": 1})
            yield item

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(members.Members, "usual_records", counted)
        patch.setattr(members, "_BLOCK", chance.choice([1 << 15, 1 << 20]))
        compiled = [outcome(data, tables_only) for tables_only in (False, True)]
        patch.setattr(members, "COMPILED", False)
        patch.setattr(sniff, "COMPILED", False)
        assert compiled == [outcome(data, tables_only) for tables_only in (False, True)], seed
    return taken


@compiled_only
def test_the_framer_takes_the_usual_records_of_odd_archives_and_changes_nothing():
    taken = sum(map(compare_paths, range(400)), Counter())
    assert taken["skipped"] > 200
    assert taken["handed over"] > 4000


@compiled_only
@given(st.integers(min_value=400))
def test_any_archive_reads_the_same_with_and_without_the_framer(seed):
    compare_paths(seed)


def test_pages_without_a_table_are_counted_but_left_out_on_request():
    noise = Random(0).randbytes(3 << 20).hex().encode()
    bodies = [PROSE + noise[: size * 9000] + b"<table>" * (size % 2) for size in range(30)]
    bodies += [PROSE + noise, PROSE + noise + b"<table>", PROSE]
    data = b"".join(gzip.compress(response(body), 1) for body in bodies)
    found = read(data, tables_only=True)
    assert found.bodies == [body for body in bodies if body.endswith(b"<table>")]
    assert (found.tally.counts["pages"], found.tally.status) == (len(bodies), "done")


@pytest.mark.parametrize(
    ("tag", "is_table"),
    [
        *((tag, True) for tag in (b"<table>", b"<TaBlE\n", b"<table/", b"<<table\f")),
        *(("<Table>".encode(encoding), True) for encoding in ("utf-16le", "utf-16be")),
        *(
            (tag, False)
            for tag in (b"<tablet>", b"<table", b"<tab", b"<\0t\0a\0b\0", b"\x1ctable>")
        ),
    ],
)
def test_a_table_tag_is_found_wherever_it_lies(tag, is_table):
    for before in range(200):
        for after in (0, 1, 100):
            assert sniff.has_table(b"." * before + tag + b"." * after) == is_table
