"""The examples in docs/corpus.md run, and its queries agree."""

import re
import shlex

import duckdb
import pytest

from tests.building import ROOT, SAMPLE, rows_in, run_extract

PAGE = (ROOT / "docs" / "corpus.md").read_text("utf-8")


def examples(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def statements(engine):
    (script,) = (sql for sql in examples("sql") if sql.startswith(f"-- {engine}"))
    return [statement for statement in script.split(";") if statement.strip()]


@pytest.fixture
def answers(tmp_path, monkeypatch):
    """What the Python example finds, in a folder with a run named `demo`."""
    monkeypatch.chdir(tmp_path)
    run_extract(SAMPLE, "demo")
    names = {}
    exec(examples("python")[0], names)
    assert names["wanted"] and len(names["languages"]) > 1 and names["prices"]
    return [sorted(names["wanted"]), sorted(names["languages"].items()), sorted(names["prices"])]


def test_duckdb_gives_the_answers_of_python(answers):
    connection = duckdb.connect()
    _, *results = [sorted(connection.execute(sql).fetchall()) for sql in statements("DuckDB")]
    assert results == answers


def test_spark_sql_gives_the_answers_of_python(spark, answers, tmp_path):
    # Java resolves a path against the folder in which it started.
    queries = [sql.replace("demo/", f"{tmp_path}/demo/") for sql in statements("Spark SQL")]
    _, *results = [sorted(map(tuple, spark.sql(sql).collect())) for sql in queries]
    assert results == answers


@pytest.mark.slow
def test_the_example_of_a_spark_job_writes_a_corpus(spark, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sample").symlink_to(SAMPLE.parent)
    _, example = examples("python")
    exec(example, {"spark": spark})
    assert rows_in("mine")[0]["records"] > 0


@pytest.mark.slow
def test_the_commands_run(spark, cli, answers):
    for line in examples("sh")[0].splitlines():
        assert cli(*shlex.split(line, comments=True)[1:])[0] == 0, line
    assert len(rows_in("clean")) == len(rows_in("demo")) - 2
