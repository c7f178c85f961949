import gzip
import random
import re
import zipfile
from io import BytesIO

import pytest

from tablejob import Refused, extract_tables
from tablejob.archives.codecs import zstd
from tests.archives.reading import read
from tests.building import gzipped, page, record, response

BODIES = [page(word).encode() for word in ("Barley", "Rye", "Spelt")]
RECORDS = [response(body, f"http://farm.example/{n}") for n, body in enumerate(BODIES)]
PLAIN, GZIPPED = b"".join(RECORDS), gzipped(*RECORDS)


def arc_records(bodies=BODIES):
    def arc(url, kind, payload):
        return f"{url} 192.0.2.1 20040506070809 {kind} {len(payload)}\n".encode() + payload + b"\n"

    head = b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n"
    pages = (
        arc(f"http://farm.example/a b{n}", "text/html", head + b) for n, b in enumerate(bodies)
    )
    return [
        arc("filedesc://farm.arc", "text/plain", b"1 0 Farm\nURL IP date type length\n"),
        *pages,
    ]


def with_length(data, change):
    return re.sub(rb"Length: (\d+)", lambda m: b"Length: %d" % (int(m[1]) + change), data, count=1)


def wacz(compression):
    file = BytesIO()
    with zipfile.ZipFile(file, "w", compression) as package:
        package.writestr("datapackage.json", "{}")
        package.writestr("archive/one.warc.gz", gzipped(RECORDS[0]))
        package.writestr("archive/two.warc", b"".join(RECORDS[1:]))
    return file.getvalue()


WITH_RANGES = {
    "plain": PLAIN,
    "gzip": GZIPPED,
    "empty members": gzipped(b"", RECORDS[0], b"", b"", *RECORDS[1:], b""),
    "zstd": b"".join(map(zstd.compress, RECORDS)),
    "wacz": wacz(zipfile.ZIP_STORED),
    "version 0.17": PLAIN.replace(b"WARC/1.0", b"WARC/0.17"),
    "lower case": PLAIN.replace(b"Content-Length", b"content-length").replace(b"-Type", b"-type"),
    "one line end after each": b"".join(each[:-2] for each in RECORDS),
}
WITHOUT_RANGES = {
    "one stream": gzip.compress(PLAIN),
    "blocks": gzipped(*(PLAIN[at : at + 97] for at in range(0, len(PLAIN), 97))),
    "deflated wacz": wacz(zipfile.ZIP_DEFLATED),
}


@pytest.mark.parametrize("form", WITH_RANGES)
def test_each_page_comes_with_the_byte_range_that_fetches_it_again(form):
    data = WITH_RANGES[form]
    found = read(data, "misnamed.html")
    assert (found.bodies, found.problems, found.tally.status) == (BODIES, [], "done")
    for document in found.documents:
        again = data[document.record_offset :][: document.record_length]
        assert read(again).bodies == [document.body]


@pytest.mark.parametrize("form", WITHOUT_RANGES)
def test_records_that_cannot_be_fetched_alone_have_no_range(form):
    found = read(WITHOUT_RANGES[form])
    assert (found.bodies, found.tally.status) == (BODIES, "done")
    assert {(each.record_offset, each.record_length) for each in found.documents} == {(None, None)}


@pytest.mark.parametrize("pack", [lambda *records: b"".join(records), gzipped])
def test_arc_files_give_the_same_pages(pack):
    found = read(pack(*arc_records()))
    assert (found.bodies, found.tally.status) == (BODIES, "done")
    assert found.documents[0].url == "http://farm.example/a b0"
    assert found.documents[0].fetched_at.isoformat() == "2004-05-06T07:08:09+00:00"


def test_a_zstd_archive_may_begin_with_its_dictionary():
    dictionary = zstd.train_dict([response(page(str(n))) for n in range(200)], 2000)
    content = zstd.compress(dictionary.dict_content)
    frames = (zstd.compress(each, zstd_dict=dictionary) for each in RECORDS)
    data = b"\x5d\x2a\x4d\x18" + len(content).to_bytes(4, "little") + content + b"".join(frames)
    assert read(data).bodies == BODIES


@pytest.mark.parametrize("pack", [b"".join, lambda r: gzipped(*r), lambda r: gzipped(b"".join(r))])
def test_records_larger_than_any_buffer_are_read_whole(pack):
    bodies = [
        b"<p>" + random.Random(size).randbytes(size) for size in (9 << 20, 10, 1 << 20, 70_000)
    ]
    found = read(pack([response(body) for body in bodies]))
    assert (found.bodies == bodies, found.tally.status) == (True, "done")


@pytest.mark.parametrize(
    "data", [PLAIN, GZIPPED, gzip.compress(PLAIN)], ids=["plain", "gzip", "one"]
)
def test_a_file_cut_anywhere_inside_a_record_is_damaged_and_keeps_the_records_before(data):
    ends = [d.record_offset + d.record_length for d in read(data).documents if d.record_length]
    for cut in set(range(len(data))) - set(ends):
        found = read(data[:cut])
        assert found.tally.status == "damaged", cut
        assert found.bodies == BODIES[: len(found.bodies)], cut
        assert len(found.bodies) >= sum(end <= cut for end in ends), cut


def test_zeroed_bytes_in_the_middle_member_cost_only_its_page():
    offset = len(gzipped(RECORDS[0]))
    for at in range(offset, offset + len(gzipped(RECORDS[1])) - 16):
        found = read(GZIPPED[:at] + bytes(16) + GZIPPED[at + 16 :])
        assert found.bodies == [BODIES[0], BODIES[2]], at
        assert ({p.record_offset for p in found.problems}, found.tally.status) == (
            {offset},
            "damaged",
        )


@pytest.mark.parametrize("data", [PLAIN, GZIPPED], ids=["plain", "gzip"])
def test_damage_at_the_very_start_costs_only_the_first_page(data):
    found = read(bytes(16) + data[16:])
    assert (found.bodies, found.tally.status) == (BODIES[1:], "damaged")


def test_junk_between_records_is_reported_with_its_offset():
    found = read(RECORDS[0] + b"junk\r\n\r\n" + RECORDS[1] + RECORDS[2])
    assert found.bodies == BODIES
    assert [(p.reason, p.record_offset) for p in found.problems] == [("corrupt", len(RECORDS[0]))]


@pytest.mark.parametrize("pack", [lambda *records: b"".join(records), gzipped])
@pytest.mark.parametrize(("change", "status"), [(-2, "done"), (-100, "damaged"), (200, "damaged")])
def test_a_wrong_record_length_loses_no_page(pack, change, status):
    found = read(pack(with_length(RECORDS[0], change), *RECORDS[1:]))
    assert ([body.rstrip() for body in found.bodies], found.tally.status) == (BODIES, status)


def test_an_archive_that_lost_its_carriage_returns_is_read_and_the_cause_is_named():
    lined = [response(body.replace(b"><", b">\r\n<")) for body in BODIES]
    found = read(b"".join([*lined, record("metadata", b"x")]).replace(b"\r\n", b"\n"))
    assert [body.replace(b"\n", b"") for body in found.bodies] == BODIES
    assert found.reasons == ["line-ends"]


def test_an_error_page_under_the_name_of_an_archive_fails_and_is_quoted():
    found = read(b'<?xml version="1.0"?>\n<Error><Code>SlowDown</Code></Error>')
    assert (found.tally.status, found.reasons) == ("failed", ["unknown-format"])
    assert "<Code>SlowDown</Code>" in found.problems[0].detail


@pytest.mark.parametrize(
    ("kind", "payload", "name"),
    [("conversion", b"words", "WET"), ("metadata", b'{"Envelope":{}}', "WAT")],
)
def test_wet_and_wat_files_say_which_file_to_use(kind, payload, name):
    (problem,) = read(gzipped(record("warcinfo", b"a: b"), record(kind, payload))).problems
    assert f"a {name} file" in problem.detail
    assert "warc.paths.gz" in problem.detail


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("start", ["", "\ufeff\n<!-- saved -->", "<?xml version='1.0'?>"])
def test_a_loose_page_is_told_by_its_bytes(pack, start):
    body = (start + page()).encode()
    assert read(pack(body), "download.warc").bodies == [body]


@pytest.mark.parametrize("pack", [gzip.compress, zstd.compress])
@pytest.mark.parametrize("body", [page().encode(), b"Crop,Tonnes\nOats,120\nRye,85\nSpelt,9\n"])
def test_compressed_bytes_give_the_tables_that_their_path_gives(pack, body, tmp_path):
    (tmp_path / "saved").write_bytes(pack(body))
    (from_path,), (from_bytes,) = map(extract_tables, (tmp_path / "saved", pack(body)))
    assert from_bytes.cells == from_path.cells == extract_tables(body)[0].cells


def test_compressed_bytes_that_are_cut_off_or_too_large_are_refused():
    packed = gzip.compress(page().encode() + b" " * 9000)
    with pytest.raises(Refused, match="ends inside a gzip member"):
        extract_tables(packed[:-9])
    with pytest.raises(Refused, match="larger than the limit"):
        extract_tables(packed, max_document_bytes=5000)
