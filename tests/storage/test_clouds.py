"""Every store against an emulator on loopback. HDFS has none, so a folder stands in for it."""

import base64
import hashlib
import json
import random
import subprocess
import sys
import uuid
from urllib.parse import parse_qs, urlsplit

import pytest
import requests
from azure.storage.blob import BlobServiceClient
from pyarrow import fs

from tablejob import Settings, UsageError
from tablejob.errors import JobStopped
from tablejob.pipeline.reading import find_inputs
from tablejob.storage import azure_blobs, gcs, hdfs, s3
from tablejob.storage.addresses import normalised, without_secrets
from tablejob.storage.opening import open_address, store_at
from tests.building import InProcessEngine, archive, gzipped, response, rows_in, run_extract
from tests.processes import free_port, installed, running, wait_for_port
from tests.servers import AZURE_ACCOUNT, AZURE_KEY, azure_connection

slow = pytest.mark.slow
HASTY = Settings(retry_seconds=0)
# A token that has not expired is sent as it is, and Google is not asked.
GOOGLE_USER = {
    "type": "authorized_user",
    **dict.fromkeys(["client_id", "client_secret", "refresh_token", "token"], "dummy"),
    "expiry": "2999-01-01T00:00:00Z",
    "quota_project_id": "payer",
}


@pytest.fixture(scope="module")
def google_port(tmp_path_factory):
    port, log = free_port(), tmp_path_factory.mktemp("google") / "log"
    command = [sys.executable, "-m", "gcp_storage_emulator", "start", "--in-memory"]
    with running([*command, "--host", "127.0.0.1", "--port", port], log) as emulator:
        wait_for_port(port, emulator, log)
        yield port


@pytest.fixture(scope="module")
def azure_port(tmp_path_factory):
    port, log = free_port(), tmp_path_factory.mktemp("azure") / "log"
    command = [installed("azurite/node_modules/.bin/azurite-blob"), "--inMemoryPersistence"]
    command += ["--disableTelemetry", "--skipApiVersionCheck"]
    command += ["--blobHost", "127.0.0.1", "--blobPort", port]
    with running(command, log, AZURITE_ACCOUNTS=f"{AZURE_ACCOUNT}:{AZURE_KEY}") as emulator:
        wait_for_port(port, emulator, log)
        yield port


@pytest.fixture
def in_s3(bucket, troubled, server, monkeypatch):
    monkeypatch.setenv("AWS_ENDPOINT_URL", server.url)
    s3._client.cache_clear()
    yield f"s3://{bucket.name}"
    s3._client.cache_clear()


@pytest.fixture
def in_google(google_port, server, monkeypatch, tmp_path):
    server.upstream, name = google_port, uuid.uuid4().hex
    requests.post(f"{server.url}/storage/v1/b", json={"name": name}).raise_for_status()
    (tmp_path / "user.json").write_text(json.dumps(GOOGLE_USER))
    monkeypatch.setenv("GOOGLE_APPLICATION_CREDENTIALS", str(tmp_path / "user.json"))
    monkeypatch.setenv("GOOGLE_CLOUD_PROJECT", "farm")
    monkeypatch.setenv("STORAGE_EMULATOR_HOST", server.url)
    gcs._session.cache_clear()
    return f"gs://{name}"


@pytest.fixture
def in_azure(azure_port, server, monkeypatch):
    server.upstream, name = azure_port, uuid.uuid4().hex
    service = BlobServiceClient.from_connection_string(azure_connection(server.url))
    service.create_container(name, public_access="container")
    monkeypatch.setenv("AZURE_STORAGE_CONNECTION_STRING", azure_connection(server.url))
    azure_blobs._service.cache_clear()
    return f"abfss://{name}@{AZURE_ACCOUNT}.dfs.core.windows.net"


@pytest.fixture
def in_hadoop(tmp_path, monkeypatch):
    monkeypatch.setattr(hdfs, "_file_system", lambda name_node: fs.LocalFileSystem())
    return f"hdfs://default{tmp_path}"


@pytest.fixture(params=["in_s3", "in_google", "in_azure", "in_hadoop"])
def root(request):
    return request.getfixturevalue(request.param)


over_http = pytest.mark.parametrize("root", ["in_s3", "in_google", "in_azure"], indirect=True)


@slow
def test_a_store_keeps_lists_and_removes_files(root):
    store = store_at(f"{root}/out", HASTY)
    files = {"a/é +%#.txt": b"0123456789", "a/empty": b"", "a/deep/c.gz": b"c", "ab/d": b"d"}
    if root.startswith("gs:"):
        files["a/empty"] = b"-"  # the emulator fails on an upload of nothing
    for name, data in files.items():
        store.write(name, data)
    assert {name: store.read(name) for name in files} == files
    assert {(entry.name, entry.size) for entry in store.files("a")} == {
        ("a/é +%#.txt", 10),
        ("a/empty", len(files["a/empty"])),
    }
    assert len(list(store.files("a", deep=True))) == 3
    for start, end in [(0, 4), (2, 5), (7, 10)]:
        with store.ranges("a/é +%#.txt") as ranges:
            assert ranges.read(start, end) == b"0123456789"[start:end]
    before = store.stat("ab/d")
    store.write("ab/d", b"e")
    assert store.stat("ab/d").version != before.version
    store.remove("ab/d")
    store.remove("ab/d")
    assert [store.read("ab/d"), store.stat("ab/d"), store.stat("a"), *store.files("x")] == [
        None
    ] * 3


@slow
def test_a_large_file_is_read_whole_and_from_any_place(root):
    data = random.Random(0).randbytes(9 << 20)
    store_at(root).write("large", data)
    with open_address(f"{root}/large", HASTY) as file:
        assert file.read() == data
        file.seek(5)
        assert file.read(100) == data[5:105]


@slow
def test_a_job_reads_writes_resumes_and_overwrites(root, cli, tmp_path):
    def words(inputs, overwrite=False):
        engine = InProcessEngine()
        run_extract(f"{root}/{inputs}", f"{root}/out", engine, overwrite)
        copy = store_at(tmp_path / uuid.uuid4().hex)
        for entry in store.files("out/tables"):
            copy.write(entry.name, store.read(entry.name))
        tried = [item.source.removeprefix(root) for task in engine.tasks for item in task.inputs]
        return [row["cells"][1][0] for row in rows_in(f"{copy.address}/out")], tried

    store = store_at(root)
    store.write("crawl/a.warc.gz", archive("Rye"))
    store.write("crawl/logo.png", b"\x89PNG\r\n\x1a\n\0\0")
    store.write("all.paths", b"crawl/a.warc.gz\ncrawl/deep/b.warc.gz")
    assert words("all.paths") == (["Rye"], ["/crawl/a.warc.gz", "/crawl/deep/b.warc.gz"])
    store.write("crawl/deep/b.warc.gz", archive("Oats"))
    assert words("all.paths") == (["Rye", "Oats"], ["/crawl/deep/b.warc.gz"])
    assert words("cr*/*/?.warc.gz", overwrite=True)[0] == ["Oats"]
    assert len(find_inputs([f"{root}/crawl"], HASTY)[0]) == 2


@slow
@over_http
def test_throttling_and_broken_lines_are_tried_again(root, server, tmp_path):
    noise = gzipped(response(b"<p>" + random.Random(0).randbytes(200_000)))
    store_at(root).write("a.warc.gz", archive("Rye") + noise + archive("Oats"))
    store_at(root).read("a.warc.gz")
    faults = server.faults[urlsplit(server.requests[-1][0]).path] = [503, "drop", 500]
    # A watched child may be older than this test, and so know nothing of its emulator.
    run_extract(f"{root}/a.warc.gz", tmp_path / "out", InProcessEngine(), retry_seconds=0)
    assert (len(rows_in(tmp_path / "out")), rows_in(tmp_path / "out", "errors"), faults) == (
        2,
        [],
        [],
    )


@slow
@over_http
def test_an_upload_carries_its_checksum_also_when_it_is_repeated(root, server):
    store = store_at(root, HASTY)
    store.write("file", b"first")
    server.faults[urlsplit(server.requests[-1][0]).path] = [503]
    server.requests.clear()
    store.write("file", b"second")
    md5 = base64.b64encode(hashlib.md5(b"second").digest()).decode()
    sums = [sent["Content-MD5"] or sent["X-Goog-Hash"][4:] for _, sent in server.requests]
    assert (sums, store.read("file")) == ([md5, md5], b"second")


@slow
@over_http
@pytest.mark.parametrize("anonymous", [False, True])
def test_anonymous_requests_are_not_signed(root, server, anonymous):
    store_at(root).write("a/file", b"public")
    server.requests.clear()
    assert len(list(store_at(root, Settings(anonymous=anonymous)).files("a"))) == 1
    assert {"Authorization" in headers for _, headers in server.requests} == {not anonymous}


@slow
@pytest.mark.parametrize("root", ["in_s3", "in_google"], indirect=True)
@pytest.mark.parametrize("pays", [False, True])
def test_every_request_says_whether_the_requester_pays(root, server, pays):
    server.requests.clear()
    store = store_at(root, Settings(requester_pays=pays))
    store.write("file", b"dear")
    assert store.stat("file") and store.read("file")
    store.remove("file")
    offers = [
        headers["x-amz-request-payer"] == "requester"
        or parse_qs(urlsplit(path).query).get("userProject") == ["payer"]
        for path, headers in server.requests
    ]
    assert offers == [pays] * 4


@slow
def test_an_upload_that_is_too_large_for_one_request_goes_in_parts(
    bucket, s3_endpoint, monkeypatch
):
    monkeypatch.setattr(s3, "_LARGEST_PUT", 0)
    store, data = store_at(f"s3://{bucket.name}", Settings(s3_endpoint=s3_endpoint)), bytes(9 << 20)
    store.write("large", data)
    assert (store.read("large") == data, store.stat("large").version[-3:]) == (True, '-2"')


@slow
@over_http
def test_the_lowest_versions_of_the_clients_do(root):
    script = """if True:
        import sys
        from tablejob.storage.opening import store_at
        store = store_at(sys.argv[1])
        store.write("a/file", b"old")
        with store.ranges("a/file") as ranges:
            store.write("a/copy", ranges.read(1, 3))
        store.remove("a/file")"""
    subprocess.run([installed("lowest/bin/python"), "-c", script, root], check=True)
    assert [store_at(root).read(entry.name) for entry in store_at(root).files("a")] == [b"ld"]


@slow
def test_azures_marks_of_folders_are_no_files(in_azure, server):
    service = BlobServiceClient.from_connection_string(azure_connection(server.url))
    container = service.get_container_client(urlsplit(in_azure).username)
    container.upload_blob("a/folder", b"", metadata={"hdi_isfolder": "true"})
    assert list(store_at(in_azure).files("a")) == []


@slow
def test_a_wrong_key_for_azure_is_named(in_azure, server, monkeypatch):
    monkeypatch.setenv("AZURE_STORAGE_CONNECTION_STRING", azure_connection(server.url, "d3Jvbmc="))
    with pytest.raises(OSError, match="check the Azure credentials"):
        store_at(in_azure, HASTY).write("file", b"")


def test_googles_credentials_that_cannot_be_read_are_named():
    gcs._session.cache_clear()
    with pytest.raises(UsageError, match=r"Cannot list gs://farm/crawl: .* Google credentials"):
        find_inputs(["gs://farm/crawl"], HASTY)


def test_hdfs_without_hadoop_says_what_it_needs(monkeypatch):
    for name in ("HADOOP_HOME", "ARROW_LIBHDFS_DIR"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(JobStopped, match="libhdfs, with HADOOP_HOME set"):
        open_address("hdfs://127.0.0.1:9/a.warc.gz", HASTY).read()


@pytest.mark.parametrize(
    ("address", "module", "library", "extra"),
    [
        ("gs://farm/out", gcs, "google.auth", "gs"),
        ("abfs://a@farm.dfs.core.windows.net/out", azure_blobs, "azure.identity", "azure"),
    ],
)
def test_a_missing_client_names_its_extra(monkeypatch, address, module, library, extra):
    monkeypatch.delitem(sys.modules, module.__name__)
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(UsageError, match=f"the extra `{extra}` installs"):
        store_at(address)


def test_an_address_in_azure_needs_its_container():
    with pytest.raises(UsageError, match="Expected abfss://CONTAINER@ACCOUNT"):
        store_at("abfss://farm.dfs.core.windows.net/out")


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ("ABFS://box@farm.dfs.core.windows.net/a", "abfss://box@farm.dfs.core.windows.net/a"),
        ("abfss://box:key@farm.dfs.core.windows.net/a", "abfss://farm.dfs.core.windows.net/a"),
        ("gs://user@farm/a", "gs://farm/a"),
        ("hdfs:///crawl/a", "hdfs://default/crawl/a"),
        ("hdfs://node:8020/a", "hdfs://node:8020/a"),
    ],
)
def test_an_address_has_one_spelling(given, meant):
    assert normalised(given) == meant


def test_a_connect_address_is_shown_without_its_token():
    assert without_secrets("at sc://host:443/;token=abc;use_ssl=true now") == "at sc://host:443 now"
