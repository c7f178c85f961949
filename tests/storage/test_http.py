import gzip
import re
import socket
import time
import zipfile
from email.utils import formatdate
from io import BytesIO
from types import SimpleNamespace

import pytest
import requests

from tablejob import Settings
from tablejob.errors import JobStopped
from tablejob.storage import addresses, retries
from tablejob.storage.addresses import COMMON_CRAWL
from tablejob.storage.opening import open_address
from tests.building import (
    InProcessEngine,
    archive,
    metrics_in,
    page,
    results_in,
    rows_in,
    run_extract,
)

ARCHIVE = archive(*map(str, range(40)))
QUICK = {"retry_seconds": 0.001, "timeout_seconds": 1.0}


@pytest.fixture
def url(server):
    server.files["/a.warc.gz"] = ARCHIVE
    return f"{server.url}/a.warc.gz"


def test_a_file_is_read_with_one_request_that_says_who_asks(server, url, tmp_path):
    counts = run_extract(url, tmp_path)["counts"]
    assert (counts["genuine_tables"], counts["bytes"], counts["retries"]) == (40, len(ARCHIVE), 0)
    ((_, headers),) = server.requests
    assert headers["User-Agent"].startswith("tablejob/")


@pytest.mark.parametrize(
    ("faults", "retries"),
    [
        ([503, 503], 2),
        ([503] * 30, 30),
        ([429, 500, "drop", 502], 4),
        (["drop"] * 8, 8),
        (["drop", "ignore-range"], 1),
        (["stall"], 1),
        (["no-length"], 0),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_troubled_download_gives_the_result_of_an_undisturbed_one(
    server, url, tmp_path, faults, retries
):
    run_extract(url, tmp_path / "calm")
    server.faults["/a.warc.gz"] = list(faults)
    metrics = run_extract(url, tmp_path / "troubled", retry_seconds=0.0, timeout_seconds=1.0)
    assert results_in(tmp_path / "troubled") == results_in(tmp_path / "calm")
    assert metrics["counts"]["retries"] == retries


def test_a_broken_download_goes_on_where_it_broke(server, url, tmp_path):
    server.faults["/a.warc.gz"] = ["drop"]
    run_extract(url, tmp_path, **QUICK)
    ranges = [headers["Range"] for _, headers in server.requests]
    assert ranges == [None, f"bytes={(len(ARCHIVE) + 1) // 2}-"]


def test_waits_grow_up_to_a_minute_and_are_jittered(monkeypatch):
    waits = []
    monkeypatch.setattr(retries.time, "sleep", waits.append)
    backoff = retries.Backoff(Settings())
    for _ in range(12):
        backoff.wait(retries.TryAgain("busy", throttled=True), under_way=False)
    assert all(min(2**n, 60) / 2 <= wait <= min(2**n, 60) for n, wait in enumerate(waits))
    assert len(set(waits)) == 12


@pytest.mark.parametrize(
    ("faults", "cause"),
    [([404], "404"), ([503] * 3, "after 3 tries: .*503"), (["drop", "change"], "changed")],
)
def test_a_download_that_fails_fails_its_input_alone_and_is_tried_by_the_next_run(
    server, url, tmp_path, faults, cause
):
    server.files["/b.warc.gz"] = archive("Rye")
    server.faults["/a.warc.gz"] = faults
    inputs = [url, f"{server.url}/b.warc.gz"]
    run_extract(inputs, tmp_path, max_tries=3, **QUICK)
    assert [row["status"] for row in rows_in(tmp_path, "inputs")] == ["failed", "done"]
    assert re.search(cause, rows_in(tmp_path, "errors")[0]["detail"])
    server.requests.clear()
    counts = run_extract(inputs, tmp_path)["counts"]
    assert (counts["genuine_tables"], counts["errors"], rows_in(tmp_path, "errors")) == (41, 0, [])
    assert [path for path, _ in server.requests] == ["/a.warc.gz"]


def test_a_server_that_is_not_there_is_given_up_on_soon(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        run_extract(f"http://127.0.0.1:{closed.getsockname()[1]}/a.warc", tmp_path, **QUICK)
    assert "after 5 tries" in rows_in(tmp_path, "errors")[0]["detail"]


@pytest.mark.parametrize("status", [401, 403])
def test_a_refused_address_fails_alone(server, url, tmp_path, status):
    server.faults["/b.warc.gz"] = [status]
    metrics = run_extract([f"{server.url}/b.warc.gz", url], tmp_path)
    assert (metrics["finished"], metrics["counts"]["genuine_tables"]) == (True, 40)
    assert [row["reason"] for row in rows_in(tmp_path, "errors")] == ["forbidden"]


def test_a_refusal_by_common_crawl_stops_the_job_at_once(server, url, tmp_path, monkeypatch):
    assert addresses.is_common_crawl(f"{COMMON_CRAWL}a") and not addresses.is_common_crawl(url)
    monkeypatch.setattr(addresses, "_COMMON_CRAWL_HOSTS", ("127.0.0.1",))
    server.faults["/a.warc.gz"] = [403]
    with pytest.raises(JobStopped, match=r"a\.warc\.gz .* 403 Forbidden.*lower max_downloads"):
        run_extract([url, f"{server.url}/b.warc.gz"], tmp_path, InProcessEngine())
    assert len(server.requests) == 1
    assert not metrics_in(tmp_path)["finished"]


@pytest.mark.parametrize(("status", "most"), [(403, 5), (500, 20)])
def test_a_fault_of_many_new_inputs_stops_the_job_and_the_next_run_gets_past(
    server, url, tmp_path, status, most
):
    server.faults.update({f"/{number}.warc.gz": [status] * 2 for number in range(most + 2)})
    urls = [*(server.url + path for path in server.faults), url]
    with pytest.raises(JobStopped, match=rf"/{most - 1}\.warc\.gz: .*{status}.* last {most} new"):
        run_extract(urls, tmp_path, max_tries=1)
    assert len(server.requests) == most
    metrics = run_extract(urls, tmp_path, max_tries=1)
    assert (metrics["finished"], metrics["counts"]["genuine_tables"]) == (True, 40)


def test_dead_links_are_missing_and_the_rest_is_read(server, url, tmp_path):
    dead = [f"{server.url}/{number}.warc.gz" for number in range(25)]
    metrics = run_extract([*dead, url], tmp_path)
    assert (metrics["error_reasons"], metrics["counts"]["genuine_tables"]) == ({"missing": 25}, 40)


@pytest.mark.parametrize("is_date", [False, True])
def test_retry_after_is_obeyed(server, url, monkeypatch, is_date):
    waits = []
    monkeypatch.setattr(retries, "time", SimpleNamespace(sleep=waits.append))
    asked = formatdate(time.time() + 300, usegmt=True) if is_date else "300"
    server.faults["/a.warc.gz"] = [(503, b"", ("Retry-After", asked))]
    with open_address(url, Settings()) as file:
        assert file.read() == ARCHIVE
    assert waits == [pytest.approx(300, abs=60)]


def test_secrets_reach_the_server_but_never_the_output(server, tmp_path):
    server.files["/a.warc.gz"] = archive("Rye")
    base = server.url.replace("://", "://user:hunter2@") + "?token=hunter3"
    (tmp_path / "in.paths").write_text("a.warc.gz\nabsent.warc.gz")
    run_extract(tmp_path / "in.paths", tmp_path / "out", base_url=base)
    path, headers = server.requests[0]
    assert (path, headers["Authorization"][:6]) == ("/a.warc.gz?token=hunter3", "Basic ")
    plans = [gzip.decompress(file.read_bytes()) for file in tmp_path.glob("out/_work/plans/*")]
    stored = [*results_in(tmp_path / "out"), rows_in(tmp_path / "out", "inputs"), plans]
    assert "hunter" not in f"{stored}{metrics_in(tmp_path / 'out')}"


def test_a_downloaded_page_has_its_address_and_the_charset_of_its_header(server, tmp_path):
    server.content_type = "text/html; charset=koi8-r"
    server.files["/page"] = page("Рожь").encode("koi8-r")
    run_extract(f"{server.url}/page", tmp_path)
    (table,) = rows_in(tmp_path)
    assert (table["url"], table["cells"][1][0]) == (f"{server.url}/page", "Рожь")


def test_a_remote_wacz_file_is_read_by_ranges(server, tmp_path):
    file = BytesIO()
    with zipfile.ZipFile(file, "w") as package:
        package.writestr("padding", bytes(3 << 20))
        package.writestr("archive/data.warc.gz", ARCHIVE)
        package.writestr("more padding", bytes(3 << 20))
    server.files["/a.wacz"] = file.getvalue()
    assert run_extract(f"{server.url}/a.wacz", tmp_path)["counts"]["genuine_tables"] == 40
    assert len(server.requests) <= 10


def test_these_tests_can_reach_nothing_but_loopback():
    assert requests.utils.get_environ_proxies(COMMON_CRAWL)["https"] == "http://127.0.0.1:9"
