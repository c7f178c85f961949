"""Part of a crawl gives exactly the rows that a whole run and the same corpus filter give."""

import csv
import gzip
import json
import re
import shutil
from contextlib import nullcontext
from functools import partial

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import tablejob
import tablejob.spark as tj
from sample import mirror
from sample.mirror import CRAWL
from tablejob import Settings, UsageError
from tablejob.archives.codecs import zstd
from tablejob.errors import JobStopped
from tablejob.work.capture_lists import list_rows
from tablejob.work.crawl_index import index_files
from tablejob.work.run import dry_run
from tests import crawls
from tests.building import (
    SAMPLE,
    InProcessEngine,
    archive,
    gzipped,
    metrics_in,
    page,
    response,
    results_in,
    rows_in,
    run_extract,
)
from tests.processes import TABLEJOB, running, wait_until
from tests.work.test_resume import FailingStore, Killed

FAST = {"max_requests_per_second": 1e6, "retry_seconds": 0.0}
NEEDED = ["warc_filename", "warc_record_offset", "warc_record_length"]


def extract(inputs, output, engine=None, **changes):
    return run_extract(inputs, output, engine or InProcessEngine(), **{**FAST, **changes})


class Crawl:
    def __init__(self, folder):
        self.root, self.whole = folder / "mirror", folder / "whole"
        self.index = mirror.build(self.root, crawls.archives())
        extract(CRAWL, self.whole, base_url=str(self.root))

    def rows(self, base=None, **filters):
        """What the whole run and the corpus filters give, had it been read from `base`."""
        ids = {table.table_id for table in tablejob.read_corpus(self.whole, **filters)}
        return [
            {**row, "source": row["source"].replace(str(self.root), str(base or self.root))}
            for row in rows_in(self.whole)
            if row["table_id"] in ids
        ]

    def captures(self, host="farm.example"):
        return [row for row in self.index if f".{row['url_host_name']}".endswith(f".{host}")]


@pytest.fixture(scope="module")
def crawl(tmp_path_factory):
    return Crawl(tmp_path_factory.mktemp("crawl"))


@pytest.fixture
def site(server, crawl):
    server.files = crawls.files_of(crawl.root)
    return server


def ranges(site, part):
    return [headers.get("Range") for path, headers in site.requests if part in path]


def as_parquet(path, rows, columns=None):
    pq.write_table(pa.Table.from_pylist(rows, mirror.SCHEMA).select(columns or rows[0]), path)
    return path


@pytest.mark.parametrize(
    ("hosts", "tables"),
    [
        (["farm.example"], 7),
        (["www.farm.example"], 2),
        (["www2.farm.example"], 1),
        (["HTTPS://Barn.FARM.example:443/x", "zzz.example"], 2),
        (["Bücher.example"], 2),
        (["xn--bcher-kva.example", "aaa.example"], 3),
        (["10.20.30.40"], 1),
        (["org"], 1),
        (["absent.example"], 0),
    ],
)
def test_hosts_by_the_index_and_by_streaming(crawl, tmp_path, hosts, tables):
    expected = crawl.rows(host=hosts)
    assert len(expected) == tables * crawls.ARCHIVES
    by_index = extract(CRAWL, tmp_path / "index", base_url=str(crawl.root), host=hosts)["counts"]
    streamed = extract(crawls.listing(crawl.root), tmp_path / "streamed", host=hosts)["counts"]
    assert rows_in(tmp_path / "index") == rows_in(tmp_path / "streamed") == expected
    read = by_index["pages"] + by_index["workbooks"]
    assert (by_index["skipped_pages"], by_index["skipped_captures"]) == (0, len(crawl.index) - read)
    assert streamed["pages"] + streamed["workbooks"] - streamed["skipped_pages"] == read


def test_lists_of_hosts_add_up_and_an_exclusion_wins(crawl, tmp_path):
    (tmp_path / "in.txt").write_bytes("# ours\r\n\r\n Farm.example \r\n".encode("utf-16"))
    (tmp_path / "out.txt").write_text("barn.farm.example\nzzz.example")
    files = {"hosts_file": tmp_path / "in.txt", "exclude_hosts_file": tmp_path / "out.txt"}
    named = {"host": "aaa.example,zzz.example", "exclude_host": "www.farm.example"}
    extract(CRAWL, tmp_path / "out", base_url=str(crawl.root), **files, **named)
    excluded = ["barn.farm.example", "www.farm.example"]
    expected = crawl.rows(host=["farm.example", "aaa.example"], exclude_hosts=excluded)
    assert rows_in(tmp_path / "out") == expected


@pytest.mark.parametrize("languages", [["de"], ["fra", "en-GB"]])
def test_the_index_only_preselects_languages(crawl, tmp_path, languages):
    by_index = extract(CRAWL, tmp_path / "index", base_url=str(crawl.root), language=languages)
    streamed = extract(crawls.listing(crawl.root), tmp_path / "streamed", language=languages)
    expected = crawl.rows(language=languages)
    assert rows_in(tmp_path / "index") == rows_in(tmp_path / "streamed") == expected
    assert 0 < by_index["counts"]["skipped_pages"] < streamed["counts"]["skipped_pages"]
    assert streamed["counts"]["genuine_tables"] == len(expected) > 0


def test_unknown_is_the_language_of_tables_that_have_none(tmp_path):
    bare = "<table>" + "<tr><td>101</td><td>202</td><td>303</td></tr>" * 4 + "</table>"
    pages = [response(bare), response(f"<html lang=de>{bare}", "http://farm.example/de")]
    (file := tmp_path / "a.warc.gz").write_bytes(gzipped(*pages))
    for language, skipped in (("unknown", (1, 0)), ("de", (0, 1))):
        counts = extract(file, tmp_path / language, language=language, detector="all")["counts"]
        assert [row["language"] or "unknown" for row in rows_in(tmp_path / language)] == [language]
        assert (counts["skipped_pages"], counts["skipped_tables"]) == skipped


def test_over_http_through_throttling_only_the_records_are_fetched(crawl, site, tmp_path):
    for path in site.files:
        site.faults[path] = [503, None, 429, "drop", None, 503, "drop"]
    counts = extract(CRAWL, tmp_path, base_url=site.url, host="farm.example")["counts"]
    assert rows_in(tmp_path) == crawl.rows(site.url, host="farm.example")
    assert counts["retries"] > crawls.ARCHIVES
    assert all(re.fullmatch(r"bytes=\d+-\d+", each) for each in ranges(site, ".warc.gz"))
    assert not ranges(site, "crawldiagnostics") + ranges(site, "warc.paths")


def test_near_captures_share_a_request_and_far_ones_do_not(crawl, site, tmp_path):
    extract(CRAWL, tmp_path, base_url=site.url, host="farm.example", limit_inputs=1)
    first = next(iter(crawls.archives()))
    [image] = [row for row in crawl.index if row["url"].endswith("/0.png")]
    before, after = (list(map(int, each[6:].split("-"))) for each in ranges(site, first))
    assert before[1] < image["warc_record_offset"] < after[0] - 70_000


def test_from_s3(crawl, bucket, s3_endpoint, tmp_path):
    for path, data in crawls.files_of(crawl.root).items():
        bucket.put_object(Key=f"cc{path}", Body=data)
    base, output = f"s3://{bucket.name}/cc", f"s3://{bucket.name}/out"
    extract(CRAWL, output, base_url=base, host="farm.example", s3_endpoint=s3_endpoint)
    for stored in bucket.objects.filter(Prefix="out/tables/"):
        bucket.download_file(stored.key, mirror.placed(tmp_path, stored.key))
    assert rows_in(tmp_path / "out") == crawl.rows(base, host="farm.example")


def test_statistics_rule_row_groups_out_and_without_them_all_are_read(crawl, site, tmp_path):
    extract(CRAWL, tmp_path, base_url=site.url, host="absent.example.net")
    ruled_out, _, unknown = (len(ranges(site, mirror.index_file(n))) for n in range(3))
    groups = pq.read_metadata(crawl.root / mirror.index_file(2)).num_row_groups
    assert ruled_out <= 3 < groups <= unknown - 2  # the size, and the footer in one or two pieces
    assert (rows_in(tmp_path), metrics_in(tmp_path)["finished"]) == ([], True)


def test_an_old_index_that_lacks_languages_preselects_nothing(crawl, tmp_path):
    root = shutil.copytree(crawl.root, tmp_path / "mirror")
    for file in root.rglob("*.parquet"):
        pq.write_table(pq.ParquetFile(file).read().drop_columns("content_languages"), file)
    counts = extract(CRAWL, tmp_path / "out", base_url=str(root), language="de")["counts"]
    assert counts["pages"] == metrics_in(crawl.whole)["counts"]["pages"]


@pytest.mark.parametrize("killed_after", [0, 1, 2, 3])
def test_a_killed_run_resumes_without_the_index(crawl, site, tmp_path, killed_after):
    job = partial(extract, CRAWL, base_url=site.url, host="farm.example", unit_bytes=1)
    store = FailingStore(tmp_path / "out", killed_after, Killed())
    with pytest.raises(Killed):
        job(tmp_path / "out", InProcessEngine(store))
    site.requests.clear()
    job(tmp_path / "out")
    assert not ranges(site, ".parquet")
    job(tmp_path / "calm")
    assert results_in(tmp_path / "out") == results_in(tmp_path / "calm")


def test_a_lost_plan_is_made_again_and_an_overwrite_keeps_only_its_own(crawl, tmp_path):
    job = partial(extract, CRAWL, tmp_path, base_url=str(crawl.root))
    job(host="farm.example", shard="0/2")
    [shelf] = tmp_path.glob("_work/captures/*.captures")
    shelf.unlink()
    job(host="farm.example", shard="1/2")
    assert rows_in(tmp_path) == crawl.rows(host="farm.example")
    job(host="aaa.example", overwrite=True)
    assert rows_in(tmp_path) == crawl.rows(host="aaa.example")
    assert (len(list(tmp_path.glob("_work/captures/*"))), shelf.exists()) == (2, False)
    job(host="absent.example", overwrite=True)
    assert rows_in(tmp_path) == []


def test_a_resume_must_choose_the_same_however_it_is_written(crawl, tmp_path):
    job = partial(extract, CRAWL, tmp_path / "out", base_url=str(crawl.root))
    job(host="aaa.example,zzz.example")
    (hosts := tmp_path / "hosts.txt").write_text("ZZZ.example\naaa.example\nzzz.example\n")
    job(engine := InProcessEngine(), hosts_file=hosts)
    assert engine.tasks == []
    hosts.write_text("aaa.example\n")
    for changes, message in (
        ({"hosts_file": hosts}, "with another list of hosts"),
        ({}, "with a list of hosts"),
        ({"host": "aaa.example,zzz.example", "language": "en"}, "without a list of languages"),
    ):
        with pytest.raises(UsageError, match=message):
            job(**changes)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"hosts_file": "absent.txt"}, "Cannot read the list of hosts absent.txt"),
        ({"hosts_file": "empty.txt"}, "empty.txt names no host"),
        ({"exclude_hosts_file": "quoted.txt"}, "quoted.txt, line 2: Expected a host"),
        ({"exclude_host": "empty.txt"}, "empty.txt is a file"),
        ({"host": ""}, "Expected a host"),
        ({"language": "German"}, "Expected a language's code"),
        ({"captures": "empty.txt"}, "not both"),
    ],
)
def test_a_filter_that_would_silently_do_otherwise_is_refused(
    tmp_path, monkeypatch, changes, message
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty.txt").write_text("# none yet")
    (tmp_path / "quoted.txt").write_text('farm.example\n"barn.example"')
    with pytest.raises(UsageError, match=message):
        extract(SAMPLE, "out", **changes)
    assert not (tmp_path / "out").exists()


def write_csv(path, rows, encoding="utf-8", **dialect):
    with path.open("w", newline="", encoding=encoding) as file:
        writer = csv.DictWriter(file, [*NEEDED, "url", "content_languages"], **dialect)
        writer.writeheader()
        writer.writerows({name: row.get(name) for name in writer.fieldnames} for row in rows)


def write_cdx(path, rows, with_key=True):
    names = {"filename": "warc_filename", "mime": "content_mime_type", "status": "fetch_status"}
    names |= {"offset": NEEDED[1], "length": NEEDED[2], "languages": "content_languages"}
    with gzip.open(path, "wt") as file:
        for row in rows:
            told = {key: str(row[name]) for key, name in names.items() if name in row}
            key = f"{row['url_surtkey']}{{ 20250304050607 " * with_key
            print(key + json.dumps({"url": row["url"], **told}), file=file)


def write_folder(path, rows):
    path.mkdir()
    (path / "_SUCCESS").touch()
    as_parquet(path / "part-0", rows[:9], mirror.SCHEMA.names)
    as_parquet(path / "part-1", rows[5:], mirror.SCHEMA.names)


def write_floats(path, rows):
    pd.DataFrame(rows).astype(dict.fromkeys([*NEEDED[1:], "fetch_status"], float)).to_parquet(path)


WRITERS = {
    "athena": partial(write_csv, quoting=csv.QUOTE_ALL),
    "excel": partial(write_csv, encoding="utf-8-sig", delimiter=";"),
    "utf-16": partial(write_csv, encoding="utf-16", delimiter="\t"),
    "cdx": write_cdx,
    "json": partial(write_cdx, with_key=False),
    "spark": write_folder,
    "pandas": write_floats,
}


@pytest.mark.parametrize("kind", WRITERS)
def test_a_list_of_captures_as_tools_write_it(crawl, tmp_path, kind):
    WRITERS[kind](tmp_path / "list", crawl.captures()[::-1])
    extract([], tmp_path / "out", base_url=str(crawl.root), captures=tmp_path / "list")
    assert rows_in(tmp_path / "out") == crawl.rows(host="farm.example")


def test_filters_apply_to_a_list_with_or_without_its_urls(crawl, tmp_path):
    for name, more in (("told", ["url"]), ("untold", [])):
        file = as_parquet(
            tmp_path / f"{name}.pq", crawl.index, [*NEEDED, "content_languages", *more]
        )
        chosen = {"base_url": str(crawl.root), "captures": file, "host": "aaa.example"}
        counts = extract([], tmp_path / name, **chosen)["counts"]
        assert rows_in(tmp_path / name) == crawl.rows(host="aaa.example")
        assert bool(counts["skipped_pages"]) != bool(counts["skipped_captures"]) == bool(more)


def test_a_corpus_can_be_read_again_from_its_own_rows(crawl, tmp_path):
    (folder := tmp_path / "in").mkdir()
    pages = [response(page(word) * 2, f"http://farm.example/{word}") for word in ("Rye", "Oats")]
    (folder / "plain.warc").write_bytes(b"".join(pages))
    (folder / "stream.warc.gz").write_bytes(gzip.compress(b"".join(pages)))
    (folder / "frames.warc.zst").write_bytes(b"".join(map(zstd.compress, pages)))
    (folder / "loose.html").write_text(page())
    extract([folder, crawls.listing(crawl.root)], tmp_path / "old")
    extract([], tmp_path / "new", captures=tmp_path / "old")
    assert (rows_in(tmp_path / "new"), rows_in(tmp_path / "new", "errors")) == (
        rows_in(tmp_path / "old"),
        [],
    )
    with pytest.raises(UsageError, match="another folder"):
        extract([], tmp_path / "old", captures=tmp_path / "old", overwrite=True)


def test_a_resume_needs_the_same_captures_in_any_form(crawl, tmp_path):
    rows = crawl.captures("aaa.example")
    job = partial(extract, [], tmp_path / "out", base_url=str(crawl.root))
    write_csv(tmp_path / "a.csv", rows)
    job(captures=tmp_path / "a.csv")
    job(engine := InProcessEngine(), captures=as_parquet(tmp_path / "a.parquet", rows[::-1]))
    assert engine.tasks == []
    before = set((tmp_path / "out").rglob("*"))
    write_csv(tmp_path / "a.csv", rows[1:])
    with pytest.raises(UsageError, match="with another list of captures"):
        job(captures=tmp_path / "a.csv")
    assert set((tmp_path / "out").rglob("*")) == before


HEADER = ",".join(NEEDED)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("warc_filename,warc_record_offset\na,1", "has no column warc_record_length; it has"),
        (f"{HEADER}\na,1.2E+08,5", "warc_record_offset must be a whole number from 0, not '1.2E"),
        (HEADER, "There is no capture in"),
        (f"{HEADER}\na,-1,5", "from 0, not '-1'"),
        (f"{HEADER}\na,0,0", "warc_record_length must be a whole number from 1"),
        (f"{HEADER}\na,,5", "not nothing"),
        (f"{HEADER}\n,1,5", "a row with no warc_filename"),
        (f"{HEADER}\na,1", "a row of 2 fields, not 3"),
        (f"{HEADER}\n./a,1,5\na,9,5", "in two ways"),
        (f"{HEADER}\nhttp://127.0.0.1:9/a?token=x,1,5", "holds secrets"),
        ('example,farm)/ 2025 {"url": "http://farm.example/", "off', "no CDX line"),
        ('{"filename": "a", "offset": "1"}', "has no column length"),
    ],
)
def test_a_bad_list_is_refused_with_its_cause(tmp_path, text, message):
    (tmp_path / "list").write_text(text)
    with pytest.raises(UsageError, match=re.escape(message)):
        extract([], tmp_path / "out", base_url=str(tmp_path), captures=tmp_path / "list")
    assert not (tmp_path / "out" / "metrics.json").exists()


def test_a_range_that_is_not_one_whole_record_of_its_url_is_an_error_row(crawl, site, tmp_path):
    rows = sorted(crawl.index, key=lambda row: (row["warc_filename"], row[NEEDED[1]]))[4:11]
    offset, length = NEEDED[1:]
    rows = [dict(row) for row in rows]
    rows[0][offset] += 1
    rows[1][length] -= 1
    rows[2][length] += 200
    rows[3]["url"] = rows[3]["url"][:-1]
    rows[4][length] = rows[5][offset] + rows[5][length] - rows[4][offset]
    rows[6][offset] = 10**9
    write_csv(tmp_path / "list.csv", rows)
    metrics = extract([], tmp_path / "out", base_url=site.url, captures=tmp_path / "list.csv")
    errors = rows_in(tmp_path / "out", "errors")
    assert [(each["url"], each["reason"]) for each in errors] == [
        (row["url"], "bad-range") for row in rows[:5] + rows[6:]
    ]
    assert [row["url"] for row in rows_in(tmp_path / "out")] == [rows[5]["url"]]
    assert metrics["counts"]["inputs_damaged"] == 1


def sparse_list(server, tmp_path, files, fillers=(70_000,) * 3, wanted=".png"):
    """Captures too far apart to share a request."""
    records = [
        each
        for number, size in enumerate(fillers)
        for each in (response(page(), f"http://farm.example/{number}"), crawls.filler(size, number))
    ]
    data, names = gzipped(*records), [f"a/b/warc/{number:03}.warc.gz" for number in range(files)]
    server.files = {f"/{name}": data for name in names}
    rows = [row for name in names for row in mirror.index_rows(name, data)]
    write_csv(tmp_path / "list.csv", [row for row in rows if re.search(wanted, row["url"])])
    return {"base_url": server.url, "captures": tmp_path / "list.csv"}


@pytest.mark.parametrize(("size", "requests"), [(60_000, 4), (90_000, 2)])
def test_a_file_is_streamed_only_when_over_half_of_it_is_wanted(server, tmp_path, size, requests):
    chosen = sparse_list(server, tmp_path, 1, [size, 70_000] * 4, wanted=r"[0246]\.png")
    assert extract([], tmp_path / "out", **chosen)["counts"]["records"] == 4
    assert len(server.requests) == requests


def test_each_task_keeps_to_its_share_of_the_rate(server, tmp_path, monkeypatch):
    chosen = sparse_list(server, tmp_path, 4, wanted=r"/\d$")
    server.faults["/a/b/warc/000.warc.gz"] = [503]
    clock, asked_at = [0.0], []
    fake = type("Time", (), {})()
    fake.monotonic, fake.sleep = lambda: clock[0], lambda s: clock.__setitem__(0, clock[0] + s)
    monkeypatch.setattr("tablejob.storage.ranges.time", fake)
    server.requests = type("Log", (list,), {"append": lambda *_: asked_at.append(clock[0])})()
    engine = InProcessEngine(cores=2)
    extract([], tmp_path / "out", engine, **chosen, max_requests_per_second=4)
    assert (len(engine.tasks), asked_at) == (2, [0.5 * number for number in range(13)])


def test_a_ban_stops_a_task_and_the_same_command_goes_on(server, tmp_path):
    chosen = sparse_list(server, tmp_path, 12, wanted="/0$")
    server.faults.update({path: [403] for path in list(server.files)[2:]})
    with pytest.raises(JobStopped, match="403 Forbidden"):
        extract([], tmp_path / "out", **chosen)
    assert (len(server.requests), len(rows_in(tmp_path / "out"))) == (7, 2)
    server.faults.clear()
    assert extract([], tmp_path / "out", **chosen)["counts"]["genuine_tables"] == 12


@pytest.mark.parametrize(
    ("lost", "error", "message"),
    [
        ("cc-index-table.paths.gz", UsageError, "without the index, name .*warc.paths.gz"),
        ("part-00001", JobStopped, "Cannot read .*part-00001.*404"),
    ],
)
def test_an_index_that_is_not_whole_stops_the_job(site, tmp_path, lost, error, message):
    site.files = {path: data for path, data in site.files.items() if lost not in path}
    with pytest.raises(error, match=message):
        extract(CRAWL, tmp_path, base_url=site.url, host="farm.example")
    assert not ranges(site, ".warc.gz")


def test_a_month_of_news_is_streamed(server, tmp_path):
    folder = "crawl-data/CC-NEWS/2025/01"
    data = archive("Rye") + gzipped(response(page(), "http://news.example/"))
    server.files[f"/{folder}/warc.paths.gz"] = f"{folder}/a.warc.gz".encode()
    server.files[f"/{folder}/a.warc.gz"] = data
    metrics = extract("CC-NEWS-2025-01", tmp_path, base_url=server.url, host="news.example")
    assert [row["host"] for row in rows_in(tmp_path)] == ["news.example"]
    assert metrics["counts"]["skipped_pages"] == 1


def test_a_dry_run_tells_what_the_job_then_takes(site, tmp_path):
    def estimate(output):
        settings = Settings(base_url=site.url, host="farm.example", **FAST)
        return dry_run([CRAWL], output, settings, lambda: nullcontext(InProcessEngine()))

    told = estimate(str(tmp_path / "out"))
    assert (told, ranges(site, ".warc.gz"), list(tmp_path.iterdir())) == (estimate(None), [], [])
    counts = extract(CRAWL, tmp_path / "out", base_url=site.url, host="farm.example")["counts"]
    asked = [list(map(int, each[6:].split("-"))) for each in ranges(site, ".warc.gz")]
    assert (told.inputs, told.pages) == (counts["inputs"], counts["pages"] + counts["workbooks"])
    assert (told.requests, told.size) == (len(asked), sum(end + 1 - start for start, end in asked))
    assert estimate(str(tmp_path / "out"))[:2] == (0, crawls.ARCHIVES)


@pytest.mark.corpus
@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("CC-MAIN-2021-43.cdxj", 100),
        ("CC-MAIN-2024-30.cdx-00187.filtered.gz", 1140),
        ("CC-MAIN-2025-33.index-api.jsonl", 2),
    ],
)
def test_real_cdx_lines_are_read(data, name, rows):
    file = data / "cc-index" / name
    *captures, note = pa.Table.from_batches(list_rows(str(file), Settings())).to_pylist()
    text = (gzip.decompress if name.endswith(".gz") else bytes)(file.read_bytes()).decode()
    pages = re.findall(r'html.*"status": "200".*"offset": "(\d+)", "filename": "[^"]*/warc/', text)
    assert len(captures) + note["length"] == rows
    assert [row["offset"] for row in captures] == list(map(int, pages))


@pytest.mark.corpus
def test_a_real_row_leads_to_its_real_record(data, tmp_path):
    rows = data / "cc-index" / "CC-MAIN-2025-33.index-api.jsonl"
    row = json.loads(rows.read_text().splitlines()[0])
    with mirror.placed(tmp_path, row["filename"]).open("wb") as file:
        file.seek(int(row["offset"]))
        file.write((data / "cc-index" / "CC-MAIN-2025-33.at-667474763.warc.gz").read_bytes())
    counts = extract([], tmp_path / "out", base_url=str(tmp_path), captures=rows)["counts"]
    assert (counts["pages"], counts["errors"], counts["skipped_captures"]) == (1, 0, 1)


@pytest.mark.corpus
def test_the_real_listing_gives_the_files_of_successful_captures(data, server):
    listing = (data / "cc-index" / "CC-MAIN-2023-50.cc-index-table.listing.gz").read_bytes()
    server.files["/crawl-data/CC-MAIN-2023-50/cc-index-table.paths.gz"] = listing
    files = index_files("CC-MAIN-2023-50", Settings(base_url=server.url))
    assert (len(files), {file.startswith(f"{server.url}/cc-index/") for file in files}) == (
        300,
        {True},
    )


@pytest.mark.slow
def test_the_commands_on_spark(spark, cli, crawl, site, tmp_path):
    flags = (
        "--base-url",
        site.url,
        "--host",
        "farm.example",
        "--exclude-host",
        "barn.farm.example",
    )
    flags += ("--set", "max_requests_per_second=1000")
    expected = crawl.rows(site.url, host="farm.example", exclude_hosts="barn.farm.example")
    status, out, _ = cli("extract", CRAWL, *flags, "--dry-run")
    assert (status, "Pages    21\n" in out, "Requests 6\nTime " in out) == (0, True, True)
    assert cli("extract", CRAWL, *flags)[0] == 2
    status, out, _ = cli("extract", CRAWL, *flags, "-o", tmp_path)
    assert (status, "Skipped  33 captures" in out, rows_in(tmp_path)) == (0, True, expected)


@pytest.mark.slow
@pytest.mark.spark
def test_a_driver_killed_with_sigkill_resumes_and_fetches_nothing_twice(crawl, site, tmp_path):
    output = tmp_path / "out"
    command = [*TABLEJOB, "extract", CRAWL, "--base-url", site.url, "--host", "farm.example"]
    command += ["-o", output, "--set", "unit_bytes=1", "--set", "max_downloads=1"]
    second = list(crawls.archives())[1]
    site.faults[f"/{mirror.ARCHIVES}/{second}"] = ["stall"]
    with running(command, tmp_path / "log"):
        wait_until(lambda: ranges(site, second))
    site.requests.clear()
    with running(command, tmp_path / "log") as job:
        assert job.wait() == 0
    assert rows_in(output) == crawl.rows(site.url, host="farm.example")
    assert (ranges(site, ".parquet"), ranges(site, next(iter(crawls.archives())))) == ([], [])


@pytest.mark.slow
def test_score_takes_the_same_filters(spark, cli, crawl, tmp_path):
    flags = ("--base-url", crawl.root, "--host", "farm.example", "--language", "de")
    extract(CRAWL, tmp_path / "all", base_url=str(crawl.root), keep="all")
    expected = [row["table_id"] for row in crawl.rows(host="farm.example", language="de")]
    for name in (CRAWL, tmp_path / "all"):
        status, out, _ = cli("score", name, *flags, "-o", tmp_path / "out", "--overwrite")
        assert (status, "Skipped" in out) == (0, True)
        assert [row["table_id"] for row in rows_in(tmp_path / "out")] == expected


@pytest.mark.slow
def test_read_captures_gives_the_pages_of_a_query(spark, crawl, site):
    index = spark.read.parquet(str(crawl.root / mirror.INDEX / "subset=warc"))
    rows = index.where("url_host_name like '%farm.example'")
    pages = tj.read_captures(rows.union(rows), base_url=site.url, host="farm.example", **FAST)
    tables = tj.page_tables(pages).select("table_id", "language", "source", "record_offset")
    expected = [row for row in crawl.rows(site.url, host="farm.example") if row["html"]]
    assert sorted(map(tuple, tables.collect())) == sorted(
        tuple(row[name] for name in tables.columns) for row in expected
    )
    with pytest.raises(UsageError, match="no column warc_record_length"):
        tj.read_captures(index.drop("warc_record_length"))
