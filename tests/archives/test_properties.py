"""Seeded properties of the framing. `pytest --hypothesis-profile fuzz` runs them at length."""

import gzip
import random
from io import BytesIO
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from tablejob.archives.codecs import zstd
from tablejob.archives.splitting import cuts_near
from tests.archives.reading import read
from tests.archives.test_records import BODIES, PLAIN, RECORDS, WITH_RANGES, arc_records
from tests.building import archive, gzipped, page, record, response

_CHECKSUM = {zstd.CompressionParameter.checksum_flag: 1}
CHECKSUMMED = {
    "gzip": gzipped(*RECORDS),
    "arc": gzipped(*arc_records()),
    "zstd": b"".join(zstd.compress(each, options=_CHECKSUM) for each in RECORDS),
    "one stream": gzip.compress(PLAIN),
}
ALL = [*CHECKSUMMED.values(), PLAIN, b"".join(arc_records()), WITH_RANGES["wacz"]]
# Where, how many bytes go, and what takes their place.
EDITS = st.tuples(st.integers(0, 1 << 16), st.integers(0, 40), st.binary(max_size=40))


def edited(data, edit):
    at = edit[0] % len(data)
    return data[:at] + edit[2] + data[at + edit[1] :]


@given(st.sampled_from(sorted(CHECKSUMMED)), EDITS)
def test_damage_under_a_checksum_never_costs_a_page_unnoticed(form, edit):
    found = read(edited(CHECKSUMMED[form], edit))
    if found.tally.status == "done":  # only fields that mean nothing, such as a time, were hit
        assert found.bodies == BODIES
    else:
        assert found.problems


@given(st.sampled_from(range(len(ALL))), st.lists(EDITS, min_size=1, max_size=5), st.booleans())
def test_no_damage_lets_an_exception_escape(form, edits, recompress):
    data = ALL[form]
    for edit in edits:
        data = edited(data, edit)
    found = read(gzip.compress(data) if recompress else data)
    assert found.tally.status == "done" or found.problems


def _crawl():
    chance = random.Random(1)
    # Stored without compression, an archive inside a record shows its members as they are.
    inner = archive(*map(str, range(400)))
    records = [gzip.compress(response(inner, headers={"Content-Type": "application/gzip"}), 0)]
    for number in range(60):
        url, noise = f"http://farm.example/{number}", chance.randbytes(chance.randrange(6000)).hex()
        guess = record("metadata", b'languages-cld2: {"languages":[{"code":"fi"}]}', url)
        records.append(gzipped(record("request", b"GET /", url), response(page(noise), url), guess))
    chance.shuffle(records)
    return b"".join(records)


CRAWL = _crawl()
WHOLE = read(CRAWL)


@given(st.lists(st.integers(1, len(CRAWL)), min_size=1, max_size=6))
def test_any_split_of_a_file_gives_the_same_records(offsets):
    cuts = cuts_near(BytesIO(CRAWL), offsets)
    parts = [read(CRAWL, part=part) for part in pairwise([0, *cuts, None])]
    assert [document for part in parts for document in part.documents] == WHOLE.documents
    assert sum(part.tally.counts["records"] for part in parts) == 181
    assert cuts or min(offsets) > len(CRAWL) - 200_000


def test_a_file_gzipped_as_one_stream_is_not_split():
    data = gzip.compress(gzip.decompress(CRAWL), 0)
    assert cuts_near(BytesIO(data), list(range(1, len(data), 50_000))) == []
