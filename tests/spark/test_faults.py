"""Real drivers, executors and workers, killed with SIGKILL while they work."""

import random
import subprocess
import sys
import sysconfig
import venv
import zipfile
from contextlib import ExitStack
from pathlib import Path

import pytest
from pyspark.find_spark_home import _find_spark_home

from tablejob.core.compiled import SLOW
from tests.building import ROOT, archive, results_in, rows_in, run_extract
from tests.processes import (
    MACHINE_PROXIES,
    TABLEJOB,
    descendants,
    environment,
    free_port,
    has_ended,
    running,
    wait_until,
)

pytestmark = [pytest.mark.slow, pytest.mark.spark]

SPARK_BIN = Path(_find_spark_home()) / "bin"
FILES = 10


@pytest.fixture
def crawl(server, tmp_path):
    """A crawl on a server that is slow enough for a kill to find work under way."""
    chance = random.Random(0)
    for number in range(FILES):
        words = (chance.randbytes(4).hex() for _ in range(30))
        server.files[f"/{number}.warc.gz"] = archive(*words)
    (tmp_path / "crawl.paths").write_text("\n".join(server.url + path for path in server.files))
    run_extract(tmp_path / "crawl.paths", tmp_path / "calm")
    server.requests.clear()
    server.delay = 0.4
    return tmp_path / "crawl.paths"


def done(output):
    return (
        {row["source"] for row in rows_in(output, "inputs")}
        if output.joinpath("inputs").is_dir()
        else set()
    )


def kill_at_work(job, output, server, word):
    """Kill one process whose command holds `word`, once more is done and a download is open."""
    before = len(done(output))
    wait_until(lambda: job.poll() is not None or (len(done(output)) > before and server.open_now))
    assert job.poll() is None
    descendants(job, word)[-1].kill()


def test_the_job_survives_the_death_of_its_workers(crawl, server, tmp_path):
    output, log = tmp_path / "out", tmp_path / "log"
    with running([*TABLEJOB, "extract", crawl, "-o", output], log) as job:
        kill_at_work(job, output, server, "tablejob.work.child")
        kill_at_work(job, output, server, "pyspark.daemon")
        assert job.wait() == 0, log.read_text()
    assert results_in(output) == results_in(tmp_path / "calm")
    assert "Exception" not in log.read_text()


def test_after_the_death_of_the_driver_the_same_command_finishes(crawl, server, tmp_path):
    output, log = tmp_path / "out", tmp_path / "log"
    command = [*TABLEJOB, "extract", crawl, "-o", output]
    with running(command, log) as job:
        wait_until(lambda: len(done(output)) >= 2 and server.open_now)
        orphans = descendants(job)
        job.kill()
        wait_until(lambda: all(map(has_ended, orphans)))
    with running(command, log) as job:
        kill_at_work(job, output, server, "SparkSubmit")
        assert job.wait() == 1
    assert log.read_text().splitlines()[-1].startswith("tablejob: Spark gave up")
    finished = done(output)
    server.requests.clear()
    with running(command, log) as job:
        assert job.wait() == 0, log.read_text()
    assert len(finished) < FILES
    assert not finished & {server.url + path for path, _ in server.requests}
    assert results_in(output) == results_in(tmp_path / "calm")


def test_of_two_jobs_at_once_one_is_refused_and_no_row_is_doubled(crawl, server, tmp_path):
    output, log = tmp_path / "out", tmp_path / "log"
    command = [*TABLEJOB, "extract", crawl, "-o", output, "--master"]
    server.is_open.clear()
    with running([*command, "local[1]"], log) as one, running([*command, "local[2]"], log) as two:
        wait_until(lambda: one.poll() is not None or two.poll() is not None)
        server.is_open.set()
        assert sorted([one.wait(), two.wait()]) == [0, 2], log.read_text()
    assert "tablejob: Another run (process " in log.read_text()
    assert results_in(output) == results_in(tmp_path / "calm")


@pytest.fixture
def cluster(tmp_path):
    """A standalone master and two workers. Gives the master's address and the workers."""
    (tmp_path / "spark-defaults.conf").write_text("spark.master.rest.enabled false")
    port, log = free_port(), tmp_path / "cluster.log"
    url, deploy = f"spark://127.0.0.1:{port}", "org.apache.spark.deploy"
    master = [f"{deploy}.master.Master", "--port", port]
    worker = [f"{deploy}.worker.Worker", url, "--cores", 1, "--memory", "1g", "--work-dir"]
    with ExitStack() as stack:

        def start(arguments):
            command = [SPARK_BIN / "spark-class", arguments[0], "--host", "127.0.0.1"]
            command += ["--webui-port", free_port(), *arguments[1:]]
            return stack.enter_context(running(command, log, SPARK_CONF_DIR=tmp_path))

        start(master)
        wait_until(lambda: "ALIVE" in log.read_text())
        workers = [start([*worker, tmp_path / f"worker-{number}"]) for number in range(2)]
        wait_until(lambda: log.read_text().count("Successfully registered") == 2)
        yield url, workers


@pytest.fixture
def zipped(tmp_path):
    """The package as a zip file, and a Python that has the libraries but not the package."""
    with zipfile.ZipFile(tmp_path / "tablejob.zip", "w") as package:
        for file in (ROOT / "tablejob").rglob("*"):
            if file.is_file() and file.suffix not in (".so", ".pyc"):
                package.write(file, file.relative_to(ROOT))
    python = tmp_path / "python"
    python.write_text(
        f'#!/bin/sh\nPYTHONPATH="$PYTHONPATH:{sysconfig.get_path("purelib")}" '
        f'exec "{sys.executable}" -S "$@"\n'
    )
    python.chmod(0o755)
    return ["--py-files", tmp_path / "tablejob.zip", "--conf", f"spark.pyspark.python={python}"]


@pytest.fixture
def packed(tmp_path):
    """What `make env` packs, for executors whose own Python has no tablejob."""
    make = ["make", "--directory", ROOT, "env", f"DIST={tmp_path / 'dist'}"]
    subprocess.run(make, env=environment(**MACHINE_PROXIES), check=True)
    venv.create(tmp_path / "bare", symlinks=True)
    python = tmp_path / "bare" / "bin" / "python"
    assert subprocess.run([python, "-Pc", "import tablejob"], capture_output=True).returncode
    options = ["--archives", f"{tmp_path}/dist/tablejob-env.tar.gz#env"]
    options += ["--conf", f"spark.executorEnv.TABLEJOB_PYTHON={python}"]
    options += ["--conf", "spark.pyspark.python=./env/bin/python"]
    return [*options, "--conf", f"spark.pyspark.driver.python={sys.executable}"]


@pytest.fixture
def shipment(request):
    return request.getfixturevalue(request.param)


# No compiled module loads from a zip file.
@pytest.mark.parametrize(
    ("shipment", "is_compiled"), [("packed", True), ("zipped", False)], indirect=["shipment"]
)
def test_a_cluster_that_loses_an_executor_gives_what_a_local_run_does(
    shipment, is_compiled, cluster, crawl, server, tmp_path
):
    url, workers = cluster
    output, log = tmp_path / "out", tmp_path / "log"
    submit = [SPARK_BIN / "spark-submit", "--master", url, *shipment]
    submit += ["--properties-file", ROOT / "conf" / "spark-cluster.properties"]
    submit += ["--conf", "spark.ui.enabled=false", "--conf", "spark.driver.host=127.0.0.1"]
    submit += [ROOT / "jobs" / "extract_tables.py", crawl, "--output", output]
    with running(submit, log) as job:
        busy = lambda: all(descendants(each, "tablejob.work.child") for each in workers)  # noqa: E731
        wait_until(lambda: job.poll() is not None or (busy() and server.open_now))
        assert job.poll() is None, log.read_text()
        (executor,) = descendants(workers[0], "CoarseGrainedExecutorBackend")
        executor.kill()
        assert job.wait() == 0, log.read_text()
    assert results_in(output) == results_in(tmp_path / "calm")
    assert {row["kernel"] for row in rows_in(output, "inputs")} == {is_compiled}
    assert log.read_text().count(SLOW) == (not is_compiled)
