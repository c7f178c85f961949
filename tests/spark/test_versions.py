"""The same work on each Spark that is supported gives the rows that it gives on the newest."""

import pickle
import subprocess
import sys
from contextlib import contextmanager, nullcontext
from pathlib import Path

import pytest

from tablejob import UsageError
from tablejob.core.compiled import COMPILED
from tablejob.spark import session
from tests.building import ROOT, archive, gzipped, response, results_in, rows_in, table_html
from tests.processes import free_port, installed, running, wait_for_port, wait_until
from tests.servers import file_server

LOCAL = "local[2,2]"
OUTPUTS = ("extracted", "unique", "scored", "written")
# Each Spark is to find its own files and Python. Java's best compiler only slows so short a run.
CHOICES = {
    "SPARK_HOME": None,
    "PYSPARK_PYTHON": None,
    "JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
}


@pytest.fixture(scope="module")
def crawl(tmp_path_factory):
    """Downloads, which are a job each, and files, which are tasks of one job."""
    folder = tmp_path_factory.mktemp("crawl")
    long = [["Field", "Tons"], *([f"Field {n}", f"{n * n}.5"] for n in range(20))]
    layout = "<table><tr><td>One cell</table>"
    alike = [
        response(table_html(long[:rows]) + layout, f"http://{rows}.test/") for rows in (20, 21)
    ]
    (folder / "alike.warc.gz").write_bytes(gzipped(*alike))
    (folder / "cut.warc.gz").write_bytes(archive("Rye", "Spelt", "Emmer")[:-40])
    (folder / "yields.csv").write_text("".join(f"{name};{tons}\n" for name, tons in long[:6]))
    with file_server() as server:
        server.files = {"/first.warc.gz": archive("Rye", "黍"), "/last.warc.gz": archive("Oats")}
        yield server, [folder, *(server.url + path for path in server.files)]


@contextmanager
def connect_server(python, folder):
    port, log = free_port(), folder / "server.log"
    name = "org.apache.spark.sql.connect.service.SparkConnectServer"
    command = [python.parent / "spark-submit", "--master", LOCAL, "--class", name]
    command += ["--conf", f"spark.connect.grpc.binding.port={port}"]
    command += ["--conf", "spark.connect.grpc.binding.address=127.0.0.1"]
    command += ["--conf", "spark.ui.enabled=false", "spark-internal"]
    choices = {**CHOICES, "PYSPARK_PYTHON": python, "PYSPARK_DRIVER_PYTHON": python}
    with running(command, log, **choices) as server:
        wait_for_port(port, server, log)
        yield f"sc://127.0.0.1:{port}"


def toured(python, master, crawl, folder):
    """Kill `tablejob extract` before its last download, and let tour.py go on from there."""
    (server, inputs), log, marks = crawl, folder / "log", folder / "extracted" / "inputs"
    server.faults["/last.warc.gz"] = [503] * 1000
    extract = [python, "-m", "tablejob", "extract", *inputs, "-o", marks.parent, "--master", master]

    def has_first():
        assert job.poll() is None, log.read_text()
        done = rows_in(marks.parent, "inputs") if any(marks.glob("*.parquet")) else []
        return any(row["source"].endswith("first.warc.gz") for row in done)

    with running(extract, log, **CHOICES) as job:
        wait_until(has_first)
    server.faults.clear()
    tour = [python, "-P", ROOT / "tests" / "spark" / "tour.py", master, folder, *inputs]
    with running(tour, log, **CHOICES) as job:
        assert job.wait() == 0, log.read_text()
    found = pickle.loads((folder / "found.pickle").read_bytes())
    return found | {name: results_in(folder / name) for name in OUTPUTS}


@pytest.fixture(scope="module")
def newest(crawl, tmp_path_factory):
    return toured(sys.executable, LOCAL, crawl, tmp_path_factory.mktemp("newest"))


@pytest.mark.slow
@pytest.mark.spark
def test_the_tour_meets_what_it_is_meant_to(newest):
    metrics = newest["metrics"]
    assert metrics["finished"] and metrics["counts"]["inputs_damaged"] == 1
    assert newest["statuses"] == [0, 1]
    assert len(newest["extracted"][0]) == 8
    # One exact duplicate, and one near.
    assert sorted(row["copies"] for row in newest["unique"][0]) == [1, 1, 1, 1, 2, 2]
    assert {row["d"] for row in newest["udfs"]} == {True, False, None}
    assert "cut.warc.gz, could not be read whole" in newest["warnings"]


@pytest.mark.slow
@pytest.mark.spark
@pytest.mark.parametrize(
    ("environment", "version", "is_remote"),
    [("spark-3.5", "3.5.", False), ("lowest", "4.0.", False), (None, "4.", True)],
    ids=["3.5", "4.0 with the lowest libraries", "Connect"],
)
def test_another_spark_gives_the_same(newest, crawl, tmp_path, environment, version, is_remote):
    python = installed(f"{environment}/bin/python") if environment else Path(sys.executable)
    with connect_server(python, tmp_path) if is_remote else nullcontext(LOCAL) as master:
        found = toured(python, master, crawl, tmp_path)
    assert found["version"].startswith(version)
    assert ("connect" in found["session"]) == is_remote
    for name in (*OUTPUTS, "statuses", "udfs"):
        assert found[name] == newest[name], name
    assert {row["kernel"] for row in rows_in(tmp_path / "extracted", "inputs")} == {COMPILED}
    assert "Broadcast" not in found["plan"]
    if version == "3.5.":
        assert "needs Spark 4; use tablejob.spark.read_pages" in found["warnings"]
    else:
        assert found["source"]


def test_a_connect_server_that_is_not_there_is_a_wrong_call(monkeypatch):
    monkeypatch.setattr(session, "_CONNECT_SECONDS", 0.2)
    address = f"sc://127.0.0.1:{free_port()}"
    with pytest.raises(UsageError, match=f"No Spark Connect server answers at {address}.$"):
        session._connect(f"{address}/;token=secret")


@pytest.mark.slow
def test_connect_without_its_libraries_names_the_extra(tmp_path):
    (tmp_path / "a.warc.gz").write_bytes(archive("Rye"))
    command = [installed("spark-3.5/bin/python"), "-m", "tablejob", "extract", "a.warc.gz"]
    command += ["-o", "out", "--master", "sc://127.0.0.1:9"]
    ended = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (ended.returncode, "the extra `connect`" in ended.stderr) == (2, True)
