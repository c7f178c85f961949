import random

import pytest

from tablejob import Settings, UsageError
from tablejob.errors import JobStopped
from tablejob.output.store import store_at
from tablejob.pipeline.reading import find_inputs
from tests.building import archive, gzipped, response, results_in, rows_in, run_extract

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


@pytest.fixture
def troubled(server, s3_endpoint):
    """Settings that reach the real S3 server through one that makes faults."""
    server.upstream = int(s3_endpoint.rpartition(":")[2])
    return {"s3_endpoint": server.url, "retry_seconds": 0.0}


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
    with pytest.raises(JobStopped, match="check the AWS credentials") as stopped:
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
