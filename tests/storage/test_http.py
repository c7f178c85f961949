import gzip
import re
import socket
import zipfile
from io import BytesIO

import pytest
import requests

from tablejob import Settings
from tablejob.errors import JobStopped
from tablejob.storage import remote
from tablejob.storage.listings import COMMON_CRAWL
from tests.building import archive, metrics_in, page, results_in, rows_in, run_extract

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
    monkeypatch.setattr(remote.time, "sleep", waits.append)
    patience = remote.Patience(Settings())
    for _ in range(12):
        patience.wait(remote.TryAgain("busy", throttled=True), under_way=False)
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


def test_forbidden_stops_the_job_with_advice_and_no_more_requests(server, url, tmp_path):
    server.faults["/a.warc.gz"] = [403]
    with pytest.raises(JobStopped, match=r"403 Forbidden.*lower max_downloads"):
        run_extract([url, f"{server.url}/b.warc.gz"], tmp_path)
    assert len(server.requests) == 1
    assert not metrics_in(tmp_path)["finished"]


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
    assert len(server.requests) <= 8


def test_these_tests_can_reach_nothing_but_loopback():
    assert requests.utils.get_environ_proxies(COMMON_CRAWL)["https"] == "http://127.0.0.1:9"


def test_a_job_whose_downloads_all_fail_stops_asking(server, tmp_path):
    urls = [f"{server.url}/{number}.warc.gz" for number in range(100)]
    with pytest.raises(JobStopped, match="The last 20 downloads all failed"):
        run_extract(urls, tmp_path)
    assert len(server.requests) == 20
