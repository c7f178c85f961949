import pytest

from tests.building import rows_in, run_extract

pytestmark = pytest.mark.corpus

NO_TABLES = (
    "brotli-body.warc.gz",
    "empty-members.warc.gz",
    "members-split-records.warc.gz",
    "resource-record.warc.gz",
    "whole-file-gzip.warc.gz",
    "wrong-length.warc",
)
# Pages, leaf tables and status.
FORMATS = {
    "heritrix-0.17.warc.gz": (94, 407, "done"),
    "heritrix.arc.gz": (94, 407, "done"),
    "clueweb09.warc.gz": (29, 203, "done"),
    "revisits.warc.gz": (16, 30, "done"),
    "warc-1.1.warc": (6, 8, "done"),
    "gzip-bodies.warc": (4, 3, "done"),
    "wget-chunked.warc": (1, 2, "done"),
    "zstd.warc.zst": (16, 40, "done"),
    "zstd-dictionary.warc.zst": (16, 40, "done"),
    "alexa.arc.gz": (1, 19, "done"),
    "non-ascii-url.arc.gz": (1, 1, "done"),
    # Its one table is in a Brotli body, where a reader that leaves those undecoded finds none.
    "browsertrix.wacz": (2, 1, "done"),
    **dict.fromkeys(NO_TABLES, (1, 0, "done")),
    "giant-page.warc.gz": (1, 0, "done"),
    "line-ends-converted.warc": (5, 11, "damaged"),
    "text-only.warc.wet.gz": (0, 0, "failed"),
    "metadata-only.warc.wat.gz": (0, 0, "failed"),
}


def test_the_files_of_other_tools_give_their_known_pages_and_tables(data, tmp_path):
    run_extract([data / "formats" / name for name in FORMATS], tmp_path)
    found = {
        row["source"].rpartition("/")[2]: (row["pages"], row["leaf_tables"], row["status"])
        for row in rows_in(tmp_path, "inputs")
    }
    assert found == FORMATS
    reasons = {row["reason"] for row in rows_in(tmp_path, "errors")}
    assert reasons == {"too-large", "line-ends", "cut-off", "no-html"}


def test_real_common_crawl_files_give_their_known_pages_and_tables(data, tmp_path):
    counts = run_extract(data / "commoncrawl" / "*.warc*", tmp_path)["counts"]
    assert (counts["pages"], counts["leaf_tables"], counts["errors"]) == (106, 168, 0)


def test_a_table_has_the_same_id_however_its_archive_is_packed(data, tmp_path):
    files = ("commoncrawl/CC-MAIN-2020-34.warc.gz", "formats/zstd-dictionary.warc.zst")
    found = []
    for number, file in enumerate(files):
        run_extract(data / file, tmp_path / str(number), detector="all")
        found.append([(r["table_id"], r["content_hash"]) for r in rows_in(tmp_path / str(number))])
    assert found[0] == found[1]
    assert len(set(found[0])) == 40
