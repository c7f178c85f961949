"""The shuffles of captures on the other kinds of Spark."""

import sys
from contextlib import nullcontext
from pathlib import Path

import pytest

from sample import mirror
from tests import crawls
from tests.building import rows_in, run_extract
from tests.processes import installed, running
from tests.spark.test_versions import CHOICES, LOCAL, connect_server

SCRIPT = f"""
import sys
import tablejob.spark as tj
from tablejob.spark.session import spark_session

master, root, output = sys.argv[1:]
with spark_session(master) as spark:
    tj.extract(spark, "{mirror.CRAWL}", output, base_url=root, host="farm.example")
    rows = spark.read.parquet(root + "/{mirror.INDEX}/subset=warc")
    print(tj.read_captures(rows, base_url=root, host="aaa.example").where("error is null").count())
"""


@pytest.mark.slow
@pytest.mark.spark
@pytest.mark.parametrize("environment", ["spark-3.5", None], ids=["3.5", "Connect"])
def test_another_spark_plans_and_reads_the_same_captures(tmp_path, environment):
    python = installed(f"{environment}/bin/python") if environment else Path(sys.executable)
    root, log = tmp_path / "mirror", tmp_path / "log"
    mirror.build(root, crawls.archives())
    run_extract(crawls.listing(root), tmp_path / "streamed", host="farm.example")
    with (
        nullcontext(LOCAL) if environment else connect_server(python, tmp_path) as master,
        running([python, "-c", SCRIPT, master, root, tmp_path / "out"], log, **CHOICES) as job,
    ):
        assert job.wait() == 0, log.read_text()
    assert rows_in(tmp_path / "out") == rows_in(tmp_path / "streamed")
    assert str(crawls.ARCHIVES) in log.read_text().splitlines()
