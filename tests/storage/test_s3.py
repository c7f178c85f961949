import os
import random

import pytest

from tablejob import Settings, UsageError
from tablejob.errors import JobStopped
from tablejob.pipeline.reading import find_inputs
from tablejob.storage.opening import store_at
from tablejob.storage.s3 import S3Store
from tests.building import (
    InProcessEngine,
    archive,
    gzipped,
    page,
    response,
    results_in,
    rows_in,
    run_extract,
)

pytestmark = pytest.mark.slow

DENIED = (403, b"<Error><Code>InvalidAccessKeyId</Code><Message>dummy-access-key</Message></Error>")


@pytest.fixture
def crawl(bucket):
    noise = gzipped(response(b"<p>" + random.Random(0).randbytes(400_000)))
    bucket.put_object(Key="crawl/a.warc.gz", Body=archive("Rye") + noise + archive("Oats"))
    bucket.put_object(Key="crawl/deep/b.warc.gz", Body=archive("Spelt"))
    bucket.put_object(Key="crawl/logo.png", Body=b"\x89PNG\r\n\x1a\n\0\0")
    bucket.put_object(Key="crawl-old/c.warc.gz", Body=archive("Emmer"))
    bucket.put_object(Key="all.paths", Body=b"crawl/a.warc.gz\ncrawl/absent.warc.gz")
    return f"s3://{bucket.name}"


def downloaded(bucket, prefix, folder):
    for item in bucket.objects.filter(Prefix=prefix):
        path = folder / item.key.removeprefix(prefix)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(item.get()["Body"].read())
    return folder


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("crawl", ["crawl/a.warc.gz", "crawl/deep/b.warc.gz"]),
        ("crawl/a.warc.gz", ["crawl/a.warc.gz"]),
        ("crawl-*/?.warc.gz", ["crawl-old/c.warc.gz"]),
        ("all.paths", ["crawl/a.warc.gz", "crawl/absent.warc.gz"]),
    ],
)
def test_an_s3_address_is_a_file_a_folder_a_glob_or_a_listing(crawl, s3_endpoint, name, keys):
    found, _ = find_inputs([f"{crawl}/{name}"], Settings(s3_endpoint=s3_endpoint))
    assert [item.source for item in found] == [f"{crawl}/{key}" for key in keys]


def test_an_output_in_s3_equals_a_local_one_and_resumes_and_is_overwritten(
    crawl, bucket, s3_endpoint, tmp_path
):
    inputs, output = f"{crawl}/all.paths", f"{crawl}/out"
    run_extract(inputs, output, s3_endpoint=s3_endpoint)
    bucket.put_object(Key="crawl/absent.warc.gz", Body=archive("Millet"))
    run_extract(inputs, output, s3_endpoint=s3_endpoint)
    run_extract(inputs, tmp_path / "local", s3_endpoint=s3_endpoint)
    assert results_in(downloaded(bucket, "out/", tmp_path / "s3")) == results_in(tmp_path / "local")
    assert len(rows_in(tmp_path / "s3")) == 3
    run_extract(f"{crawl}/crawl-old", output, overwrite=True, s3_endpoint=s3_endpoint)
    assert len(rows_in(downloaded(bucket, "out/", tmp_path / "again"))) == 1


@pytest.mark.parametrize("faults", [[DENIED], [503, 503], ["drop"]], ids=["denied", "503", "drop"])
def test_a_passing_fault_of_s3_is_tried_again(crawl, bucket, server, troubled, tmp_path, faults):
    run_extract(f"{crawl}/crawl", tmp_path / "calm", **troubled)
    server.faults[f"/{bucket.name}/crawl/a.warc.gz"] = list(faults)
    metrics = run_extract(f"{crawl}/crawl", tmp_path / "troubled", **troubled)
    assert results_in(tmp_path / "troubled") == results_in(tmp_path / "calm")
    assert metrics["counts"]["retries"] == len(faults)


def test_credentials_that_keep_failing_stop_the_job_unquoted(
    crawl, bucket, server, troubled, tmp_path
):
    server.faults[f"/{bucket.name}/crawl/a.warc.gz"] = [DENIED] * 20
    with pytest.raises(JobStopped, match=r"a\.warc\.gz .* check the AWS credentials") as stopped:
        run_extract(f"{crawl}/crawl", tmp_path, **troubled)
    assert "dummy" not in str(stopped.value)


def test_a_bucket_that_is_not_there_is_a_wrong_call(crawl, s3_endpoint):
    with pytest.raises(UsageError, match=r"Cannot write to s3://absent/out: .*NoSuchBucket"):
        run_extract(f"{crawl}/crawl", "s3://absent/out", s3_endpoint=s3_endpoint)


def test_a_write_that_fails_half_way_leaves_nothing_in_s3(bucket, s3_endpoint):
    store = store_at(f"s3://{bucket.name}/out", Settings(s3_endpoint=s3_endpoint))
    with pytest.raises(KeyError), store.writing("tables/a.parquet") as file:
        file.write(b"half")
        raise KeyError
    assert list(bucket.objects.all()) == []


TREE = ["top.warc.gz", ".hidden.warc.gz", "sub/deep.warc.gz", "sub/more/deeper.warc.gz", "x/y.arc"]


@pytest.mark.parametrize(
    "pattern",
    ["**/*.warc.gz", "*.warc.gz", "*/*.warc.gz", "**", "**/*", "s*", "*/", "?/[xy].arc", ".*"],
)
def test_a_wildcard_gives_the_same_files_as_on_disk(bucket, s3_endpoint, tmp_path, pattern):
    for name in TREE:
        bucket.put_object(Key=f"g/{name}", Body=archive("Rye"))
    downloaded(bucket, "g/", tmp_path)

    def found(root):
        inputs, _ = find_inputs([f"{root}/{pattern}"], Settings(s3_endpoint=s3_endpoint))
        return sorted(os.path.relpath(item.source, root) for item in inputs)

    assert found(f"s3://{bucket.name}/g") == found(tmp_path) != []


@pytest.mark.parametrize("code", ["AccessDenied", "InvalidObjectState"])
def test_a_private_or_archived_object_fails_alone(crawl, bucket, server, troubled, tmp_path, code):
    refusal = (403, f"<Error><Code>{code}</Code></Error>".encode())
    server.faults[f"/{bucket.name}/crawl/a.warc.gz"] = [refusal] * 20
    counts = run_extract(f"{crawl}/crawl", tmp_path, **troubled)["counts"]
    assert (counts["inputs_failed"], counts["inputs_done"]) == (1, 1)
    (error,) = rows_in(tmp_path, "errors")
    assert (error["reason"], code in error["detail"]) == ("forbidden", True)


def test_an_object_that_changed_but_kept_its_size_is_read_again(bucket, s3_endpoint, tmp_path):
    for word in ("Rye", "Oat"):
        bucket.put_object(Key="farm.html", Body=page(word))
        run_extract(f"s3://{bucket.name}/farm.html", tmp_path, s3_endpoint=s3_endpoint)
        assert [row["cells"][1][0] for row in rows_in(tmp_path)] == [word]


def test_nothing_is_deleted_that_was_not_there(crawl, bucket, troubled, monkeypatch):
    was_there, delete = [], S3Store._delete

    def noting(store, key):
        was_there.append(key in [item.key for item in bucket.objects.all()])
        delete(store, key)

    monkeypatch.setattr(S3Store, "_delete", noting)
    for overwrite in (False, False, True):
        run_extract(f"{crawl}/all.paths", f"{crawl}/out", InProcessEngine(), overwrite, **troubled)
    assert set(was_there) == {True}


def test_a_role_that_may_not_delete_runs_and_resumes(crawl, bucket, server, troubled, tmp_path):
    server.answers["DELETE"] = (403, b"<Error><Code>AccessDenied</Code></Error>")
    run_extract(f"{crawl}/all.paths", f"{crawl}/out", **troubled)
    bucket.put_object(Key="crawl/absent.warc.gz", Body=archive("Millet"))
    assert run_extract(f"{crawl}/all.paths", f"{crawl}/out", **troubled)["finished"]
    output = downloaded(bucket, "out/", tmp_path)
    assert (len(rows_in(output)), rows_in(output, "errors")) == (3, [])


@pytest.mark.parametrize("fault", ["drop", 500])
def test_a_broken_read_of_a_mark_is_tried_again(crawl, bucket, server, troubled, fault):
    before = run_extract(f"{crawl}/crawl", f"{crawl}/out", **troubled)
    bucket.objects.filter(Prefix="out/_work/tablejob-marks").delete()
    (mark,) = [
        item for item in bucket.objects.filter(Prefix="out/inputs/") if "empty" not in item.key
    ]
    faults = server.faults[f"/{bucket.name}/{mark.key}"] = [fault] * 2
    assert (run_extract(f"{crawl}/crawl", f"{crawl}/out", **troubled), faults) == (before, [])


def test_ranges_are_of_one_version_of_a_file(bucket, s3_endpoint):
    store = store_at(f"s3://{bucket.name}/out", Settings(s3_endpoint=s3_endpoint))
    store.write("file", b"0123456789")
    with store.ranges("file") as ranges:
        assert (ranges.size, ranges.read(2, 5)) == (10, b"234")
        store.write("file", b"9876543210")
        with pytest.raises(OSError, match="changed while it was read"):
            ranges.read(5, 7)
