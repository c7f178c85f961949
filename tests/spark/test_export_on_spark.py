import pytest

from tablejob.cli import export as command
from tablejob.corpus.export import exporting
from tablejob.errors import UsageError
from tablejob.spark import export
from tests.corpus.corpora import table, write_corpus


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Large enough for several shards."""
    for size in ("_PARQUET_SHARD_BYTES", "_TEXT_SHARD_BYTES"):
        monkeypatch.setattr(exporting, size, 9000)
    tables = [
        table(f"{n}", host=f"{n % 7}.example" if n % 9 else None, language="en" if n % 5 else None)
        for n in range(60)
    ]
    return write_corpus(tmp_path / "run", *(tables[at::5] for at in range(5)))


@pytest.fixture
def shards(monkeypatch):
    """Those that Spark was given."""
    given, write = [], export.OnSpark.write

    def noted(self, writer, assignments):
        given.extend(assignments)
        return write(self, writer, assignments)

    monkeypatch.setattr(export.OnSpark, "write", noted)
    return given


def files_in(folder):
    return {
        path.relative_to(folder): path.is_file() and path.read_bytes() for path in folder.rglob("*")
    }


@pytest.mark.parametrize(
    "flags",
    [
        "--format parquet --split a=2,b=1 --language en --max-per-host 5 --sample 30 --limit 25",
        pytest.param("--format jsonl", marks=pytest.mark.slow),
        pytest.param("--format csv --bom --tidy --split a=1,b=1", marks=pytest.mark.slow),
    ],
)
def test_spark_writes_the_very_files_of_one_core(spark, cli, run, shards, tmp_path, flags):
    _, _, warnings = cli("export", run, "-o", tmp_path / "core", *flags.split())
    status, _, on_spark = cli(
        "export", run, "-o", tmp_path / "spark", *flags.split(), "--master=local"
    )
    assert status == 0 and len(shards) > 1 and on_spark.startswith(warnings)
    assert files_in(tmp_path / "spark") == files_in(tmp_path / "core")


@pytest.mark.slow
def test_a_large_corpus_goes_to_spark_unasked_and_into_a_store(
    spark, cli, run, shards, bucket, s3_endpoint, tmp_path, monkeypatch
):
    flags = ("--format", "jsonl", "--set", f"s3_endpoint={s3_endpoint}")
    cli("export", run, "-o", tmp_path / "core", *flags)
    assert not shards
    monkeypatch.setattr(command, "_LARGE_BYTES", 1000)
    assert cli("export", run, "-o", f"s3://{bucket.name}", *flags)[0] == 0
    assert len(shards) > 1
    assert {it.key: it.get()["Body"].read() for it in bucket.objects.all()} == {
        str(name): content for name, content in files_in(tmp_path / "core").items()
    }


def test_without_java_a_large_corpus_is_exported_on_one_core(cli, run, tmp_path, monkeypatch):
    def no_java(*_):
        raise UsageError("Spark needs Java.")

    monkeypatch.setattr(command, "_LARGE_BYTES", 1000)
    monkeypatch.setattr(command, "_on_spark", no_java)
    status, said, warning = cli("export", run, "-o", tmp_path / "out")
    assert status == 0 and "60 tables" in said and "runs on one core" in warning
    assert cli("export", run, "-o", tmp_path / "asked", "--master", "local")[0] == 2
    assert not (tmp_path / "asked").exists()
